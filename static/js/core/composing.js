// An input method builds Korean, Japanese or Chinese text from several keys, which are its own.

// Safari sends the key that ends a composition after its end, and marks it only by this code.
const INPUT_METHOD_KEY = 229;

export function isComposing(keyEvent) {
  return keyEvent.isComposing || keyEvent.keyCode === INPUT_METHOD_KEY;
}

// Like listening for `input`, which also fires when a composition ends and changes nothing.
export function onTextChange(box, listener) {
  let before;
  box.addEventListener("beforeinput", () => (before = box.value));
  box.addEventListener("input", () => {
    if (box.value !== before) listener();
    before = undefined;
  });
}
