/** Mouse, touch and keyboard on a board, turned into taps and drags between its named places. */

/** @typedef {{x: number, y: number}} Spot */
/**
 * @typedef {object} Surface
 * @property {(spot: Spot) => string | null} placeAt
 * @property {(place: string) => boolean} canLift
 * @property {(place: string, spot: Spot) => void} carry the piece from `place` is held over `spot`
 * @property {(from: string, to: string | null) => void} drop
 * @property {(place: string) => void} tap
 * @property {(place: string, dx: number, dy: number) => string | null} beside
 */

const DRAG_PIXELS = 5;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Where a pointer is, in the drawing's own units. @param {SVGSVGElement} drawing @param {MouseEvent} event */
export const spotOf = (drawing, event) =>
  new DOMPoint(event.clientX, event.clientY).matrixTransform(drawing.getScreenCTM()?.inverse());

/**
 * Places are the board's elements with `data-place`; one of them at a time is a tab stop.
 * @param {SVGSVGElement} board @param {Surface} surface
 */
export function listen(board, surface) {
  listenToPointer(board, surface);
  board.addEventListener("keydown", (event) => {
    const from = event.target;
    if (!(from instanceof SVGElement) || !from.dataset.place || event.altKey || event.metaKey) return;
    if (event.key in ARROWS) {
      const place = surface.beside(from.dataset.place, ...ARROWS[event.key]);
      const to = board.querySelector(`[data-place="${place}"]`);
      if (to instanceof SVGElement) {
        from.tabIndex = -1;
        to.tabIndex = 0;
        to.focus();
      }
    } else if (event.key === "Enter" || event.key === " ") surface.tap(from.dataset.place);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}

/** @param {SVGSVGElement} board @param {Surface} surface */
function listenToPointer(board, surface) {
  /** @type {{place: string, x: number, y: number, dragging: boolean} | null} */
  let press = null;
  /** @param {MouseEvent} event */
  const placeOf = (event) => surface.placeAt(spotOf(board, event));

  board.addEventListener("pointerdown", (event) => {
    const place = event.button === 0 && event.isPrimary && placeOf(event);
    if (!place) return;
    press = { place, x: event.clientX, y: event.clientY, dragging: false };
    board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary || !surface.canLift(press.place)) return;
    press.dragging ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_PIXELS;
    if (press.dragging) surface.carry(press.place, spotOf(board, event));
  });
  board.addEventListener("pointerup", (event) => {
    if (!event.isPrimary) return;
    if (press?.dragging) surface.drop(press.place, placeOf(event));
    else if (press && press.place === placeOf(event)) surface.tap(press.place);
    press = null;
  });
  board.addEventListener("pointercancel", () => {
    if (press?.dragging) surface.drop(press.place, null);
    press = null;
  });
  // A click must not move the focus to the board, or the arrow keys would stop stepping through the game.
  board.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const focused = document.activeElement;
    if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
  });
  // A finger on a piece drags it. Anywhere else it scrolls the page.
  board.addEventListener(
    "touchstart",
    (event) => {
      if (press && surface.canLift(press.place)) event.preventDefault();
    },
    { passive: false },
  );
}
