// A press is aimed at what the player saw a moment before it. After the camera jumps, or a dialog
// opens or closes, that is no longer there, so for a short while no click, tap or key plays a cell.

const REACTION = 500; // milliseconds

let changedAt = -Infinity;
let pressedAt = 0;

/** Whether the latest press began long enough after the last such change. */
export const isAimed = () => pressedAt >= changedAt + REACTION;

export function watchAim(camera) {
  const onChange = () => {
    changedAt = performance.now();
  };
  const onPress = (event) => {
    pressedAt = event.timeStamp;
  };
  camera.addEventListener("jump", onChange);
  // A dialog's "close" event can come after the next press.
  new MutationObserver(onChange).observe(document, { subtree: true, attributeFilter: ["open"] });
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, onPress, { capture: true });
}
