"""Using a screen without a browser: controls are found in its markup by the names that a reader would hear."""

from base64 import b64decode, b64encode
from xml.etree import ElementTree

from aggviz import Scene, example
from aggviz.canvas.layouts import EXPLORE
from aggviz.canvas.messages import fingerprint
from aggviz.canvas.screen import Screen
from aggviz.canvas.workspace import Workspace

SHARING = EXPLORE.with_sharing("http://127.0.0.1/")


def text_of(element):
    return "".join(element.itertext())


def parsed(html):
    """The markup is XML but for its inputs, which have no end tag."""
    first, *rest = html.split("<input")
    return ElementTree.fromstring("<input".join([first, *(part.replace(">", "/>", 1) for part in rest)]))


def numbers_in(page, name):
    row = page.find(f".//*[@data-object='{name}']/div/*[@class='who']/..")
    return [cell.get("value") or cell.text for cell in row[1:] if cell.tag != "button"]


class User:
    def __init__(self, scene="opener", layout=SHARING):
        if not isinstance(scene, Scene):
            scene = example(scene) if isinstance(scene, str) else Scene.from_dict(scene)
        self.workspace = Workspace(scene)
        self.screen = Screen(self.workspace, layout)
        self.unfold()

    @property
    def scene(self):
        return self.workspace.scene

    @property
    def page(self):
        return parsed(self.screen.html())

    def control(self, name):
        page = self.page
        named = [(element.get("aria-label") or text_of(element), element) for element in page.iter()]
        named += [
            (text_of(label), label.find("input")) for label in page.iter("label") if label.find("input") is not None
        ]
        found = [element for words, element in named if words == name and element.get("data-control")]
        assert found, f"no control is named {name}"
        return found[0]

    def message(self, name, value=None):
        """What the browser would send now. It may be delivered later."""
        control = self.control(name)
        key, place, typed = control.get("data-control"), control.get("data-place"), control.get("type") == "text"
        seen = fingerprint(self.workspace)
        return {"kind": "control", "key": key, "place": place, "value": value, "typed": typed, "seen": seen}

    def deliver(self, *messages):
        for message in messages:
            self.screen.receive({"base": fingerprint(self.workspace)} | message)
            self.screen.html()

    def move(self, message):
        """The page after a drag's move, as much of it as is sent."""
        return parsed(self.screen.follow({"base": fingerprint(self.workspace), "done": False} | message))

    def use(self, name, value=None):
        self.deliver(self.message(name, value))

    def unfold(self):
        for shut in self.page.findall(".//*[@aria-expanded='false']"):
            self.deliver({"kind": "control", "key": shut.get("data-control"), "place": "", "seen": ""})

    def choose_example(self, name):
        assert self.page.find(f".//*[@data-control='examples']//button[@value='{name}']") is not None
        self.deliver({"kind": "control", "key": "examples", "place": "", "value": name, "seen": ""})

    def open(self, name, data):
        self.use("Open a file…", {"name": name, "size": len(data), "content": b64encode(data).decode()})

    def value(self, name):
        return self.control(name).get("value")

    def numbers(self, name):
        return numbers_in(self.page, name)

    def faults(self):
        return [text_of(element) for element in self.page.iterfind(".//*[@role='alert']") if text_of(element)]

    def words(self, class_):
        return text_of(self.page.find(f".//*[@class='{class_}']"))

    def download(self, label):
        (button,) = (element for element in self.page.iter("button") if element.findtext("b") == label)
        self.use(text_of(button))
        file = self.page.find(".//*[@data-download]")
        return file.get("data-download"), b64decode(file.get("data-content"))
