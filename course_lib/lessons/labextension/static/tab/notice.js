// The line above the menus, which says where the work lives, and whether there is new work to download.

const WHERE = "Your work is saved only in this browser, and a browser can clear what it stores.";
const NEW_WORK = "You have new work that is only in this browser. Download it before you leave.";
const CUT_OFF =
  "Python cannot reach your files in this window. Open the site's https address in a window that is not private.";

export class Notice {
  /** @param {any} app @param {any} Widget @param {string} baseUrl */
  constructor(app, Widget, baseUrl) {
    this.key = `course-new-work ${baseUrl}`;
    this.text = document.createElement("span");
    this.text.role = "status";
    const button = document.createElement("button");
    button.textContent = "Download All My Work";
    button.onclick = () => app.commands.execute("course:download-all");
    const style = Object.assign(document.createElement("link"), { rel: "stylesheet" });
    style.href = new URL("notice.css", import.meta.url).href;
    document.head.append(style);

    this.widget = new Widget();
    this.widget.id = "course-notice";
    this.widget.node.append(this.text, button);
    style.onload = () => app.shell.add(this.widget, "header"); // the shell reads its height once
    addEventListener("storage", () => this.#show()); // another tab's news
    this.#show();
  }

  worked() {
    // Firefox asks the student, so wait until there is something to keep.
    this.persistence ??= navigator.storage?.persist?.();
    localStorage.setItem(this.key, "yes");
    this.#show();
  }

  downloaded() {
    localStorage.removeItem(this.key);
    this.#show();
  }

  cutOff() {
    this.isCutOff = true;
    this.#show();
  }

  #show() {
    const hasNewWork = localStorage.getItem(this.key) !== null;
    const text = this.isCutOff ? CUT_OFF : hasNewWork ? NEW_WORK : WHERE;
    if (this.text.textContent !== text) this.text.textContent = text;
    this.widget.toggleClass("course-urgent", text !== WHERE);
  }
}
