import { launchChromium } from '../../browser/support.js';
import type { Layout } from './layouts.js';

/** How a picture is spoiled: by CSS, and then by its size and JPEG quality. */
interface Condition {
  css: string;
  scale: number;
  quality?: number;
}

const CONDITIONS: Record<Layout['kind'], Record<string, Condition>> = {
  screen: {
    clean: { css: '', scale: 3 },
    dark: { css: 'body { background: #151515; color: #ddd } i { color: #777 }', scale: 2 },
    blurred: { css: 'main { filter: blur(0.9px) }', scale: 1.5, quality: 45 },
  },
  paper: {
    clean: { css: '', scale: 2 },
    dark: {
      css: `body { background: #543 } main { rotate: -3deg }
        body::after { content: ''; position: fixed; inset: 0; background: linear-gradient(120deg, #0005, #000b) }`,
      scale: 2.5,
      quality: 60,
    },
    blurred: {
      css: 'body { background: #876 } main { transform: perspective(900px) rotateX(10deg) rotate(4deg); filter: blur(0.9px) }',
      scale: 2,
      quality: 50,
    },
  },
};

const STYLE = `
  body { margin: 0; background: #fff; color: #191919; font: 14px 'WenQuanYi Micro Hei', sans-serif }
  main { padding: 10px 20px }
  main.paper { margin: 40px 36px; padding: 20px 16px; background: #f6f4ee; color: #333; font-family: 'DejaVu Sans Mono', monospace }
  .row { display: flex; justify-content: space-between; align-items: baseline; margin: 15px 0 }
  .paper .row, .paper p { margin: 5px 0 }
  p { margin: 12px 0; text-align: center }
  i { font-style: normal; color: #888 }
  small { font-size: 60% }
  hr { border: 0; border-top: 1px dashed #aaa }
  .logo { width: 48px; height: 48px; margin: 24px auto 0; border-radius: 50% }
  .banner { margin: 0 -20px; padding: 20px; background: #1677ff; color: #fff }`;

export interface Picture {
  name: string;
  layout: Layout;
  contentType: string;
  bytes: Buffer;
}

/** Each layout in each condition, or in those named. It needs Chromium, and a font with Chinese. */
export async function render(layouts: Layout[], only?: string[]): Promise<Picture[]> {
  const browser = await launchChromium();
  const pictures: Picture[] = [];
  try {
    for (const layout of layouts) {
      for (const [condition, { css, scale, quality }] of Object.entries(CONDITIONS[layout.kind])) {
        if (only && !only.includes(condition)) continue;
        const viewport = { width: 390, height: layout.kind === 'screen' ? 844 : 560 };
        const page = await browser.newPage({ viewport, deviceScaleFactor: scale });
        await page.setContent(`<style>${STYLE} ${css}</style><main class="${layout.kind}">${layout.html}</main>`);
        const type = quality ? 'jpeg' : 'png';
        const bytes = await page.screenshot({ type, quality });
        pictures.push({ name: `${layout.name}-${condition}.${type}`, layout, contentType: `image/${type}`, bytes });
        await page.close();
      }
    }
  } finally {
    await browser.close();
  }
  return pictures;
}
