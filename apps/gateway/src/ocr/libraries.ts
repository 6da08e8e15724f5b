import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Box } from '#contracts';

// These libraries are not in the base install, so their types are not either. This is the part that is used.

interface Raw {
  width: number;
  height: number;
  channels: 1;
}

export interface Image {
  metadata(): Promise<{ format: string; autoOrient: { width: number; height: number } }>;
  autoOrient(): Image;
  flatten(options: { background: string }): Image;
  greyscale(): Image;
  resize(options: { width?: number; height?: number; fit?: 'fill' }): Image;
  sharpen(options: { sigma: number; m1: number; m2: number; y2: number; y3: number }): Image;
  median(size: number): Image;
  rotate(degrees: number, options: { background: string }): Image;
  extract(box: Box): Image;
  raw(): Image;
  toBuffer(options: { resolveWithObject: true }): Promise<{ data: Uint8Array; info: Raw }>;
}

export type Sharp = (input: Uint8Array, options: { raw?: Raw; limitInputPixels?: false }) => Image;

export interface Recognizer {
  setParameters(parameters: Record<string, string>): Promise<unknown>;
  recognize(image: Uint8Array): Promise<{ data: { text: string; confidence: number } }>;
}

interface Tesseract {
  createWorker(language: string, engine: number, options: object, config: object): Promise<Recognizer>;
}

export interface Libraries {
  sharp: Sharp;
  recognizerOf(language: 'eng' | 'chi_sim'): Promise<Recognizer>;
}

const NEURAL_ENGINE = 1;
const ONE_LINE = '7';

/** `installedAt` is the `package.json` from which they resolve. */
export function loadLibraries(installedAt: string): Libraries {
  const require = createRequire(installedAt);
  return {
    sharp: require('sharp') as Sharp,
    async recognizerOf(language) {
      // Without a path of its own, Tesseract.js would download the data, and cache it in the working directory.
      const langPath = join(require.resolve(`@tesseract.js-data/${language}`), '../4.0.0_best_int');
      const { createWorker } = require('tesseract.js') as Tesseract;
      const recognizer = await createWorker(language, NEURAL_ENGINE, { langPath, cacheMethod: 'none' }, {});
      await recognizer.setParameters({ tessedit_pageseg_mode: ONE_LINE, tessedit_do_invert: '0' });
      return recognizer;
    },
  };
}
