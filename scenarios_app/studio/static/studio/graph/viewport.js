// Pan and zoom. Scrolling pans; a pinch, or scrolling with Ctrl, zooms.

const [LEAST, MOST, READABLE, MARGIN] = [0.02, 2, 0.9, 36];
const FOOT = 96; // the zoom buttons and the hint lie over the bottom of the frame
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

export class Viewport {
  x = 0;
  y = 0;
  scale = 1;

  /** `sheet` moves inside `frame`. */
  constructor(frame, sheet) {
    this.frame = frame;
    this.sheet = sheet;
    frame.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
  }

  panBy(dx, dy, isSmooth = false) {
    this.x += dx;
    this.y += dy;
    // Not a class: changing one here would restyle every shape in the drawing.
    this.sheet.style.transition = isSmooth && !STILL.matches ? "transform .25s ease-out" : "";
    this.sheet.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale})`;
  }

  zoomBy(factor, x = this.frame.clientWidth / 2, y = this.frame.clientHeight / 2) {
    const ratio = Math.min(MOST, Math.max(LEAST, this.scale * factor)) / this.scale;
    this.scale *= ratio;
    this.panBy((x - this.x) * (1 - ratio), (y - this.y) * (1 - ratio));
  }

  fit() {
    this.scale = Math.max(LEAST, this.#fittingScale());
    this.#centre({ x: 0, y: 0, width: this.sheet.offsetWidth, height: this.sheet.offsetHeight });
  }

  /** The whole graph if it can be read that way, and otherwise its beginning. */
  begin(entry) {
    if (!entry || this.#fittingScale() >= READABLE) return this.fit();
    this.scale = READABLE;
    const fitsAcross = this.sheet.offsetWidth * READABLE <= this.frame.clientWidth;
    this.#centre(fitsAcross ? { ...entry, x: 0, width: this.sheet.offsetWidth } : entry);
    this.panBy(0, MARGIN * 1.5 - entry.y * this.scale - this.y);
  }

  /** Brings a box of the sheet into view, if it is not there. */
  reveal(box) {
    const { frame, sheet } = this;
    this.panBy(
      this.#shift(this.x, box.x, box.width, frame.clientWidth, sheet.offsetWidth),
      this.#shift(this.y, box.y, box.height, frame.clientHeight - FOOT + MARGIN, sheet.offsetHeight), true);
  }

  /** Where an element of the drawing is on the sheet. */
  boxOf(element) {
    const [inner, outer] = [element.getBoundingClientRect(), this.sheet.getBoundingClientRect()];
    const scale = outer.width / this.sheet.offsetWidth; // as it is now, in the middle of a glide too
    return { x: (inner.x - outer.x) / scale, y: (inner.y - outer.y) / scale, width: inner.width / scale, height: inner.height / scale };
  }

  /** Along one axis: towards the middle, but not so far as to show more than a margin beyond the sheet. */
  #shift(offset, at, length, room, whole) {
    const [start, size, spare] = [at * this.scale, length * this.scale, room - whole * this.scale];
    if (offset + start >= MARGIN / 2 && offset + start + size <= room - MARGIN) return 0;
    const centred = (room - size) / 2 - start;
    return (spare > 0 ? spare / 2 : Math.min(MARGIN, Math.max(spare - MARGIN, centred))) - offset;
  }

  #fittingScale() {
    return Math.min(1, this.frame.clientWidth / this.sheet.offsetWidth, (this.frame.clientHeight - MARGIN) / this.sheet.offsetHeight);
  }

  #centre({ x, y, width, height }) {
    this.x = this.frame.clientWidth / 2 - (x + width / 2) * this.scale;
    this.y = this.frame.clientHeight / 2 - (y + height / 2) * this.scale;
    this.panBy(0, 0);
  }

  #scroll(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_LINE ? 16 : 1;
    const corner = this.frame.getBoundingClientRect();
    if (!event.ctrlKey && !event.metaKey) return this.panBy(-event.deltaX * unit, -event.deltaY * unit);
    const amount = Math.max(-25, Math.min(25, event.deltaY * unit));
    this.zoomBy(Math.exp(-amount / 100), event.clientX - corner.x, event.clientY - corner.y);
  }
}
