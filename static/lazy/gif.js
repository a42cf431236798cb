// gifenc, fed from a canvas.
import { GIFEncoder, applyPalette, quantize } from "gifenc";

export function film() {
  const encoder = GIFEncoder();
  let palette, previous;
  return {
    add(canvas, delay) {
      const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const first = !palette;
      palette ??= quantize(data, 255);
      const pixels = applyPalette(data, palette);
      // Unchanged pixels are left transparent over the frame before, which compresses far better.
      const transparentIndex = palette.length;
      const changes = pixels.map((pixel, at) => (pixel === previous?.[at] ? transparentIndex : pixel));
      const options = { delay, dispose: 1, transparent: true, transparentIndex };
      encoder.writeFrame(changes, width, height, first ? { ...options, palette: [...palette, [0, 0, 0]] } : options);
      previous = pixels;
    },
    finish() {
      encoder.finish();
      return encoder.bytes();
    },
  };
}
