// Mend the way in which JupyterLite 0.6.4 lets a kernel read and write the student's files.

import { base64Of, bytesOf } from "./storage.js";

const CHANNEL = "/sw-api.v1";
const PATIENCE_MS = 5000;
const RELOADED = "course-reloaded";

/** Pass every file as bytes, and answer every request. Otherwise a kernel can wait for ever. */
export function mendRequests({ prototype }) {
  // JupyterLite takes any name with "json" in its extension for one JSON value, and so fails on results.jsonl.
  prototype.get = async function ({ path }) {
    const model = await this.contentsManager.get(path, { content: true });
    return { format: "base64", content: base64Of(bytesOf(model)) };
  };
  // A kernel remembers a file that has since been deleted. This answer lets it find that the file is gone.
  const { processDriveRequest } = prototype;
  prototype.processDriveRequest = function (request) {
    return processDriveRequest.call(this, request).catch((error) => {
      console.warn(error);
      const never = new Date(0).toISOString();
      return request.method === "readdir" ? [] : { atime: never, mtime: never, ctime: never };
    });
  };
}

/** Give each kernel its own address. With one for the whole tab, a kernel can be sent another's answer. */
export function separateKernels(serviceWorker, processor, kernelClient) {
  const addresses = new Set();
  Object.defineProperty(serviceWorker, "browsingContextId", {
    get() {
      const address = crypto.getRandomValues(new Uint32Array(4)).join("-");
      addresses.add(address);
      return address;
    },
  });
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = async ({ data: { data, browsingContextId, pathname } }) => {
    if (!addresses.has(browsingContextId)) return;
    const isInput = pathname.includes("/api/stdin/");
    const response = await (isInput ? kernelClient.handleStdin(data) : processor.processDriveRequest(data));
    channel.postMessage({ response, browsingContextId });
  };
}

/** Wait for the service worker, through which a kernel reaches the files. Say whether there is one. */
export async function kernelsCanReachFiles(serviceWorker) {
  if (crossOriginIsolated) return true;
  if (!navigator.serviceWorker) return false;
  try {
    await serviceWorker.ready;
  } catch {
    return false;
  }
  await navigator.serviceWorker.ready;
  if (!navigator.serviceWorker.controller) {
    await new Promise((resume) => {
      navigator.serviceWorker.addEventListener("controllerchange", resume);
      setTimeout(resume, PATIENCE_MS);
    });
  }
  if (navigator.serviceWorker.controller) {
    sessionStorage.removeItem(RELOADED);
    return true;
  }
  // A reload with Shift held down bypasses the service worker, and an ordinary one brings it back.
  if (!sessionStorage.getItem(RELOADED)) {
    sessionStorage.setItem(RELOADED, "yes");
    location.replace(performance.getEntriesByType("navigation")[0].name);
  }
  return false;
}
