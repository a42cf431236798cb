// gifenc, fed from a canvas.
import { GIFEncoder, applyPalette, quantize } from "gifenc";

export function film() {
  const encoder = GIFEncoder();
  let previous;
  return {
    // A frame holds only the pixels that changed, in a palette made for them. The rest is left
    // transparent over the frame before, which compresses far better.
    add(canvas, delay) {
      const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const pixels = new Uint32Array(data.buffer);
      const changed = [];
      for (let at = 0; at < pixels.length; at++) if (pixels[at] !== previous?.[at]) changed.push(at);
      const colours = new Uint8Array(Uint32Array.from(changed, (at) => pixels[at]).buffer);
      const palette = changed.length ? quantize(colours, 255) : [];
      const transparentIndex = palette.length;
      const indices = new Uint8Array(pixels.length).fill(transparentIndex);
      applyPalette(colours, palette).forEach((index, number) => (indices[changed[number]] = index));
      const options = { delay, dispose: 1, transparent: true, transparentIndex };
      encoder.writeFrame(indices, width, height, { ...options, palette: [...palette, [0, 0, 0]] });
      previous = pixels;
    },
    finish() {
      encoder.finish();
      return encoder.bytes();
    },
  };
}
