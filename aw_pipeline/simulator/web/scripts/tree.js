// The page's elements, in the classes and fields in which Android's WebView reports them.

const MAX_NODES = 3000;
const MAX_TEXT = 10000;
const VIEW = "android.view.View";
const TEXT_VIEW = "android.widget.TextView";
const BUTTON = "android.widget.Button";
const CHECK_BOX = "android.widget.CheckBox";
const RADIO_BUTTON = "android.widget.RadioButton";
const EDIT_TEXT = "android.widget.EditText";
const SPINNER = "android.widget.Spinner";
const SEEK_BAR = "android.widget.SeekBar";
const IMAGE = "android.widget.Image";
const CLASS_OF_INPUT = {
  button: BUTTON, submit: BUTTON, reset: BUTTON, image: BUTTON, file: BUTTON, color: SPINNER,
  checkbox: CHECK_BOX, radio: RADIO_BUTTON, range: SEEK_BAR, date: SPINNER, time: SPINNER,
};
const CLASS_OF_ROLE = { button: BUTTON, checkbox: CHECK_BOX, radio: RADIO_BUTTON, slider: SEEK_BAR, img: IMAGE };
const CLASS_OF_TAG = { button: BUTTON, select: SPINNER, textarea: EDIT_TEXT, img: IMAGE, canvas: IMAGE };
const CLICK_EVENTS = ["click", "mousedown", "mouseup"];
const listeningForClicks = new WeakSet();

function noteClickListeners() {
  const addEventListener = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (this instanceof Element && CLICK_EVENTS.includes(type)) listeningForClicks.add(this);
    return addEventListener.call(this ?? window, type, ...rest);
  };
}

const isListBox = (element) => element.localName === "select" && (element.multiple || element.size > 1);
const collapsed = (text) => (text ?? "").replace(/\s+/g, " ").trim().slice(0, MAX_TEXT);

function controlClass(element) {
  if (element.localName === "input") return CLASS_OF_INPUT[element.type] ?? EDIT_TEXT;
  if (element.isContentEditable) return EDIT_TEXT;
  if (isListBox(element)) return undefined;
  return CLASS_OF_ROLE[element.getAttribute("role")] ?? CLASS_OF_TAG[element.localName];
}

function takesClicks(element) {
  if (element === document.body) return false;
  return (
    listeningForClicks.has(element) ||
    CLICK_EVENTS.some((type) => element[`on${type}`]) ||
    element.matches("a[href], summary, [role=tab], [role=menuitem], [role=link]")
  );
}

function nameOf(element) {
  const named = ["aria-label", "alt"].map((attribute) => element.getAttribute(attribute));
  return collapsed(named.find(Boolean) || element.labels?.[0]?.innerText || element.getAttribute("title"));
}

function describeControl(element, className) {
  const fields = { class_name: className, enabled: !element.disabled };
  if (className === IMAGE) return { ...fields, text: nameOf(element) };
  fields.clickable = true;
  if (className === EDIT_TEXT) {
    const value = (element.value ?? element.innerText).slice(0, MAX_TEXT);
    fields.password = element.type === "password";
    fields.text = fields.password ? "•".repeat(value.length) : value;
    fields.hint = collapsed(`${nameOf(element)} ${element.placeholder ?? ""}`);
    fields.editable = !element.readOnly && !element.disabled;
    fields.scrollable = element.localName === "textarea" && scrolls(element);
  } else if (className === CHECK_BOX || className === RADIO_BUTTON) {
    fields.text = nameOf(element) || collapsed(element.innerText);
    fields.checkable = true;
    fields.checked = element.checked ?? element.ariaChecked === "true";
  } else if (element.localName === "select") {
    fields.text = element.selectedOptions[0]?.label ?? "";
    fields.hint = nameOf(element);
  } else if (className === BUTTON) {
    fields.text = collapsed(element.ariaLabel || element.innerText || element.value) || nameOf(element);
  } else {
    fields.text = String(element.value ?? element.ariaValueNow ?? "");
    fields.hint = nameOf(element);
  }
  return fields;
}

function scrolls(element) {
  const style = getComputedStyle(element);
  const allows = (overflow) => overflow === "auto" || overflow === "scroll";
  return (
    (allows(style.overflowY) && element.scrollHeight > element.clientHeight + 1) ||
    (allows(style.overflowX) && element.scrollWidth > element.clientWidth + 1)
  );
}

function isPainted(element, style) {
  if (element instanceof SVGElement) return element instanceof SVGGeometryElement;
  return (
    style.backgroundColor !== "rgba(0, 0, 0, 0)" ||
    style.backgroundImage !== "none" ||
    style.content.startsWith("url") ||
    parseFloat(style.borderTopWidth) > 0
  );
}

function overlap(rect, clip) {
  const [left, top, right, bottom] = clip;
  return [Math.max(rect.left, left), Math.max(rect.top, top), Math.min(rect.right, right), Math.min(rect.bottom, bottom)];
}

// What has been scrolled out of sight stays in the tree, marked as not visible.
function placed(rect, clip) {
  const box = overlap(rect, clip);
  if (box[2] > box[0] && box[3] > box[1]) return { box };
  return { box: [rect.left, rect.top, rect.right, rect.bottom], visible: false };
}

// The middle of the box around two half lines is on neither, so a tap there would miss.
function rectOf(element, style) {
  const wraps = style.display === "inline" && element.getClientRects().length > 1;
  return wraps && takesClicks(element) ? element.getClientRects()[0] : element.getBoundingClientRect();
}

function describeText(textNode, clip) {
  const range = document.createRange();
  range.selectNodeContents(textNode);
  const text = collapsed(textNode.data);
  const rect = range.getBoundingClientRect();
  return text && rect.width ? [{ class_name: TEXT_VIEW, text, ...placed(rect, clip) }] : [];
}

function describeChildren(element, style, clip, budget) {
  const isFolded = element.localName === "details" && !element.open;
  return [...(element.shadowRoot ?? element).childNodes].flatMap((child) => {
    if (budget.left-- <= 0 || (isFolded && child.localName !== "summary")) return [];
    if (child instanceof Element) return describeElement(child, clip, budget);
    return child instanceof Text && style.visibility === "visible" ? describeText(child, clip) : [];
  });
}

function describeElement(element, clip, budget) {
  const style = getComputedStyle(element);
  if (style.display === "none" || element.ariaHidden === "true") return [];
  const rect = rectOf(element, style);
  const shows = style.visibility === "visible" && rect.width > 0 && rect.height > 0;
  const node = {
    resource_id: element.getAttribute("id") ?? "",
    clickable: takesClicks(element),
    selected: element.ariaSelected === "true",
    focused: element === document.activeElement,
    ...placed(rect, clip),
  };
  if (element.localName === "option") {
    return shows ? [{ ...node, class_name: VIEW, text: element.label, selected: element.selected, clickable: true }] : [];
  }
  const className = controlClass(element);
  if (className) return shows ? [{ ...node, ...describeControl(element, className) }] : [];

  const clips = element !== document.body && style.overflow !== "visible" && style.display !== "inline";
  const children = describeChildren(element, style, clips ? overlap(rect, clip) : clip, budget);
  if (!shows || element === document.body) return children;
  node.scrollable = scrolls(element);
  if (element.matches("a[href]")) {
    return [{ ...node, class_name: VIEW, description: collapsed(element.textContent) || nameOf(element), children }];
  }
  if (!element.firstElementChild && children.length) {
    return [{ ...node, class_name: TEXT_VIEW, text: collapsed(element.textContent) }];
  }
  const matters = node.clickable || node.scrollable || node.resource_id;
  if (children.length) return matters ? [{ ...node, class_name: VIEW, children }] : children;
  const isShape = node.clickable || isPainted(element, style);
  return isShape ? [{ ...node, class_name: VIEW, description: nameOf(element) }] : [];
}

function describePage() {
  return document.body ? describeElement(document.body, [0, 0, innerWidth, innerHeight], { left: MAX_NODES }) : [];
}
