// A click can put a button under the pointer, by opening or closing a dialog, or a digit, by
// revealing it. The second half of a double-click was not aimed at that, and must not act on it.

const INTERVAL = 500; // milliseconds
const REACH = 16; // pixels

let last = null;
let isSecond = false;

/** Whether the press now under way follows another at the same spot. */
export const isSecondPress = () => isSecond;

/** A second press that lands on another element than the first is swallowed, click and all. */
export function watchDoubleClicks() {
  let isStray = false;
  const swallowStray = (event) => {
    if (!isStray || (event.type === "click" && !event.detail)) return; // a key's click has none
    event.preventDefault();
    event.stopPropagation();
  };
  const onPress = (event) => {
    const { clientX: x, clientY: y, timeStamp, button } = event;
    const target = event.target.closest("button, label") ?? event.target;
    isSecond =
      event.isPrimary &&
      last?.button === button &&
      timeStamp - last.timeStamp < INTERVAL &&
      Math.hypot(x - last.x, y - last.y) < REACH;
    isStray = isSecond && target !== last.target;
    last = { x, y, timeStamp, button, target: isStray ? last.target : target };
    swallowStray(event);
  };
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("click", swallowStray, { capture: true });
}
