import { installPackages } from './install.js';

/** Tesseract with its makers' data, and sharp to decode pictures. As WebAssembly, both run on any machine. */
export const installOcr = (onInstall: () => void): Promise<string> =>
  installPackages(
    [
      'tesseract.js@7.0.0',
      '@tesseract.js-data/eng@1.0.0',
      '@tesseract.js-data/chi_sim@1.0.0',
      'sharp@0.35.6',
      '@img/sharp-wasm32@0.35.6',
    ],
    onInstall,
  );
