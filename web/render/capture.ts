/** Pictures and videos of a canvas. */

import { blankCanvas, type Context } from "./canvas.js";
import type { Box } from "./viewport.js";

const VIDEO_TYPES = ["video/webm;codecs=vp8", "video/mp4"];
const FRAMES_PER_SECOND = 30;
const LONGEST_VIDEO_SECONDS = 120;

function copyPart(copy: Context, canvas: HTMLCanvasElement, part: Box): void {
  const { width, height } = copy.canvas;
  copy.drawImage(canvas, part.left, part.top, part.width, part.height, 0, 0, width, height);
}

/** A PNG of part of a canvas. */
export function pngOf(canvas: HTMLCanvasElement, part: Box): Promise<Blob> {
  const copy = blankCanvas(part.width, part.height);
  copyPart(copy, canvas, part);
  return new Promise((resolve, reject) => {
    copy.canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("the PNG is too large"))));
  });
}

/** A video of part of a canvas over the next seconds: WebM, or MP4 where that is all there is. */
export async function videoOf(
  canvas: HTMLCanvasElement,
  part: Box,
  seconds: number,
): Promise<Blob> {
  if (!(seconds > 0 && seconds <= LONGEST_VIDEO_SECONDS)) {
    throw new RangeError(`a video lasts up to ${LONGEST_VIDEO_SECONDS} seconds, not ${seconds}`);
  }
  const mimeType = VIDEO_TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
  if (!mimeType) throw new Error("this browser cannot record video");

  // Encoders want even sides. The copy also keeps frames coming while the world stands still.
  const even = (side: number) => Math.max(2, side - (side % 2));
  const filmed = { ...part, width: even(part.width), height: even(part.height) };
  const copy = blankCanvas(filmed.width, filmed.height);
  const shoot = () => {
    copy.fillRect(0, 0, filmed.width, filmed.height);
    copyPart(copy, canvas, filmed);
  };
  const stream = copy.canvas.captureStream();
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 8e6 });
  const shutter = setInterval(shoot, 1000 / FRAMES_PER_SECOND);
  try {
    return await new Promise<Blob>((resolve, reject) => {
      recorder.onstart = () => setTimeout(() => recorder.stop(), 1000 * seconds);
      recorder.ondataavailable = ({ data }) =>
        resolve(data.slice(0, data.size, mimeType.split(";")[0]));
      recorder.onerror = () => reject(new Error("the browser stopped recording the video"));
      recorder.start();
    });
  } finally {
    clearInterval(shutter);
    for (const track of stream.getTracks()) track.stop();
  }
}
