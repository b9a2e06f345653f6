"""Read and mark a quiz by the rules of Moodle XML and of QTI 1.2. Nothing here imports the course."""

import zipfile
from base64 import b64decode
from types import SimpleNamespace
from urllib.parse import unquote
from xml.etree import ElementTree

from bs4 import BeautifulSoup


def page(html):
    return BeautifulSoup(html, "html.parser")


class MoodleQuestion:
    def __init__(self, element):
        self.element, self.answers = element, element.findall("answer")
        self.text = page(element.findtext("questiontext/text"))
        self.feedback = page(element.findtext("generalfeedback/text"))
        is_a_choice = {"multichoice": True, "numerical": False}[element.get("type")]
        self.options = [page(answer.findtext("text")) for answer in self.answers if is_a_choice]
        files = {f"@@PLUGINFILE@@/{f.get('name')}": f.text for f in element.findall("questiontext/file")}
        self.pictures = [b64decode(files[image["src"]]) for image in self.text.select("img")]

    def mark(self, response):
        """Mark a number, or the place of an option. The first answer that matches is the one that counts."""
        for place, answer in enumerate(self.answers):
            if self.options:
                matches = place == response
            else:
                matches = abs(response - float(answer.findtext("text"))) <= float(
                    answer.findtext("tolerance")
                )
            if matches:
                reply = page(answer.findtext("feedback/text")).text
                return SimpleNamespace(score=float(answer.get("fraction")), reply=reply)
        return SimpleNamespace(score=0, reply="")


def moodle(path):
    """Return the questions of each category."""
    categories = {}
    for element in ElementTree.parse(path).getroot().findall("question"):
        if element.get("type") == "category":
            questions = categories[element.findtext("category/text")] = []
        else:
            questions.append(MoodleQuestion(element))
    return categories


class CanvasQuestion:
    def __init__(self, item, archive):
        self.item = item
        self.text = page(item.findtext("{*}presentation/{*}material/{*}mattext"))
        self.labels = item.findall(".//{*}render_choice/{*}response_label")
        self.options = [page(label.findtext(".//{*}mattext")) for label in self.labels]
        self.replies = {
            each.get("ident"): page(each.findtext(".//{*}mattext"))
            for each in item.findall("{*}itemfeedback")
        }
        self.feedback = self.replies["general_fb"]
        self.pictures = [
            archive.read(unquote(image["src"]).removeprefix("$IMS-CC-FILEBASE$/"))
            for image in self.text.select("img:not(.equation_image)")
        ]

    def mark(self, response):
        """Mark a number, or the place of an option. Every number that is listed gets full marks."""
        score, reply = 0, ""
        for condition in self.item.findall(".//{*}respcondition"):
            equal, low, high = (
                condition.findtext(f".//{{*}}{test}") for test in ("varequal", "vargte", "varlte")
            )
            if not self.options:
                if (equal and float(equal) == response) or (low and float(low) <= response <= float(high)):
                    score = 100
            elif equal == self.labels[response].get("ident"):
                score = float(condition.findtext("{*}setvar", score))
                for shown in condition.findall("{*}displayfeedback"):
                    reply += self.replies[shown.get("linkrefid")].text
        return SimpleNamespace(score=score, reply=reply)


def canvas(path):
    """Return the questions of each group that gives a student one question."""
    with zipfile.ZipFile(path) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        assert {file.get("href") for file in manifest.findall(".//{*}file")} <= set(archive.namelist())
        name = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
        groups = ElementTree.fromstring(archive.read(name)).findall(".//{*}section/{*}section")
        assert {group.findtext(".//{*}selection_number") for group in groups} == {"1"}
        return [[CanvasQuestion(item, archive) for item in group.findall("{*}item")] for group in groups]
