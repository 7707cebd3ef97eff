/** A press that moves by fewer pixels than this is a click. */
const SLOP = 4;

/**
 * Steers a camera by mouse, pen and touch.
 * @param {HTMLElement} surface
 * @param {import('./camera.js').Camera} camera
 * @param {{moved(panned: boolean): void, clicked(x: number, y: number): void, doubled(x: number, y: number): void, following(): boolean}} listener
 */
export function steer(surface, camera, listener) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let travelled = 0;

  surface.addEventListener('pointerdown', (event) => {
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, {x: event.offsetX, y: event.offsetY});
    travelled = pointers.size > 1 ? SLOP : 0;
  });
  surface.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const now = {x: event.offsetX, y: event.offsetY};
    const [dx, dy] = [now.x - last.x, now.y - last.y];
    const other = [...pointers.values()].find((p) => p !== last);
    pointers.set(event.pointerId, now);
    if ((travelled += Math.hypot(dx, dy)) < SLOP) return;
    const pans = Boolean(other) || event.buttons > 1 || event.shiftKey;
    if (other) {
      const apart = (/** @type {typeof now} */ p) => Math.hypot(p.x - other.x, p.y - other.y) + 1;
      camera.zoom(apart(last) / apart(now), (now.x + other.x) / 2, (now.y + other.y) / 2);
      camera.pan(dx / 2, dy / 2);
    } else if (pans) {
      camera.pan(dx, dy);
    } else {
      camera.orbit(dx, dy);
    }
    listener.moved(pans);
  });
  surface.addEventListener('pointerup', (event) => {
    if (pointers.delete(event.pointerId) && travelled < SLOP && event.button === 0) listener.clicked(event.offsetX, event.offsetY);
  });
  surface.addEventListener('pointercancel', (event) => pointers.delete(event.pointerId));
  surface.addEventListener('dblclick', (event) => listener.doubled(event.offsetX, event.offsetY));
  surface.addEventListener('contextmenu', (event) => event.preventDefault());
  surface.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    const [x, y] = listener.following() ? [camera.width / 2, camera.height / 2] : [event.offsetX, event.offsetY];
    camera.zoom(Math.exp(pixels * (event.ctrlKey ? 0.01 : 0.0015)), x, y); // a touchpad's pinch comes with Ctrl
    listener.moved(false);
  }, {passive: false});
}
