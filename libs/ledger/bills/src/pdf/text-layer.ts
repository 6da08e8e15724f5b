import type { WrappedPdfiumModule } from '@embedpdf/pdfium';
import { MAX_PDF_CHARACTERS, MAX_PDF_MEMORY_BYTES, MAX_PDF_PAGES } from '../limits.js';
import { ambiguous, BillRefused, damaged, tooLarge } from '../refusal.js';

/** Words that stand together on a line. Positions are in points, as the page is read: `y` grows downwards. */
export interface Run {
  text: string;
  left: number;
  right: number;
  /** Of the baseline. */
  y: number;
  size: number;
  /** As a bank's stamp is. */
  isRed: boolean;
}

export interface Page {
  runs: Run[];
  /** It shows something, and none of it is text. */
  isScan: boolean;
}

interface Glyph extends Run {
  /** Quarter turns from upright. */
  turns: number;
  spacesBefore: number;
}

/** What is used of Emscripten's module, whose types the package does not bring. */
interface Runtime {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  HEAPF32: Float32Array;
  HEAPF64: Float64Array;
  wasmExports: { malloc(bytes: number): number; free(at: number): void; memory: { grow(pages: number): number } };
}

const WRONG_PASSWORD = 4;
const WASM_PAGE_BYTES = 2 ** 16;
/** In font sizes: the widest gap within a word, between two words, and where the file has a space between them. */
const GAPS = { letter: 0.15, word: 0.42, space: 0.7 };

let loaded: Promise<WrappedPdfiumModule> | undefined;

/** PDFium runs as WebAssembly. This build has no script engine, and reaches neither files nor the network. */
async function load(): Promise<WrappedPdfiumModule> {
  const { init } = await import('@embedpdf/pdfium');
  const pdfium = await init({ printErr: () => {} });
  pdfium.PDFiumExt_Init();
  // A thread's heap limit does not count this memory, and a small PDF can unpack to gigabytes.
  const runtime = runtimeOf(pdfium);
  const { memory } = runtime.wasmExports;
  const grow = memory.grow.bind(memory);
  memory.grow = (pages) => {
    if (runtime.HEAPU8.length + pages * WASM_PAGE_BYTES > MAX_PDF_MEMORY_BYTES) throw new RangeError('Out of memory');
    return grow(pages);
  };
  return pdfium;
}

const runtimeOf = ({ pdfium }: WrappedPdfiumModule): Runtime => pdfium as unknown as Runtime;

/** Each page's text, without watermarks, and turned upright. */
export async function readTextLayer(bytes: Buffer, password = ''): Promise<Page[]> {
  const pdfium = await (loaded ??= load());
  const runtime = runtimeOf(pdfium);
  const file = runtime.wasmExports.malloc(bytes.length);
  const scratch = runtime.wasmExports.malloc(32);
  runtime.HEAPU8.set(bytes, file);
  try {
    // A PDF that only forbids editing opens with no password, also inside a ZIP that has one.
    const document = [password, ''].reduce(
      (open, one) => open || pdfium.FPDF_LoadMemDocument(file, bytes.length, one),
      0,
    );
    if (!document) throw pdfium.FPDF_GetLastError() === WRONG_PASSWORD ? locked(password) : damaged();
    try {
      return pagesOf(pdfium, document, scratch);
    } finally {
      pdfium.FPDF_CloseDocument(document);
    }
  } catch (error) {
    if (error instanceof BillRefused) throw error;
    // PDFium aborts when it is denied memory, and cannot be used again.
    loaded = undefined;
    throw tooLarge(
      '这个 PDF 已损坏，或读取它需要的内存太多。',
      'This PDF is damaged, or takes too much memory to read.',
    );
  } finally {
    if (loaded) for (const at of [file, scratch]) runtime.wasmExports.free(at);
  }
}

const locked = (password: string): BillRefused =>
  password
    ? ambiguous('密码不对，请重新输入。', 'That password does not open the PDF. Enter it again.', 'password')
    : ambiguous(
        '这个 PDF 有密码，密码通常在银行 App 的申请记录里。请在导入页面输入密码；不要把密码发在对话里。',
        'This PDF has a password, which the bank gives in its app. Enter it on the import page. Do not send it in a chat.',
        'password',
      );

function pagesOf(pdfium: WrappedPdfiumModule, document: number, scratch: number): Page[] {
  const count = pdfium.FPDF_GetPageCount(document);
  if (count > MAX_PDF_PAGES)
    throw tooLarge(`PDF 超过 ${MAX_PDF_PAGES} 页。`, `The PDF has more than ${MAX_PDF_PAGES} pages.`);
  let characters = 0;
  return Array.from({ length: count }, (_, index) => {
    const page = pdfium.FPDF_LoadPage(document, index);
    if (!page) throw damaged();
    const text = pdfium.FPDFText_LoadPage(page);
    try {
      if ((characters += pdfium.FPDFText_CountChars(text)) > MAX_PDF_CHARACTERS) {
        throw tooLarge('PDF 里的文字太多。', 'The PDF has too much text.');
      }
      const runs = toRuns(upright(glyphsOf(pdfium, text, scratch)));
      return { runs, isScan: runs.length === 0 && pdfium.FPDFPage_CountObjects(page) > 0 };
    } finally {
      pdfium.FPDFText_ClosePage(text);
      pdfium.FPDF_ClosePage(page);
    }
  });
}

/** Leaves out what is slanted, translucent or pale, as watermarks are. White is kept, for headings on a dark band. */
function glyphsOf(pdfium: WrappedPdfiumModule, text: number, at: number): Glyph[] {
  const runtime = runtimeOf(pdfium);
  const four = (heap: 'HEAPF32' | 'HEAPU32'): [number, number, number, number] =>
    [0, 1, 2, 3].map((nth) => runtime[heap][at / 4 + nth]!) as [number, number, number, number];
  const glyphs: Glyph[] = [];
  let spaces = 0;
  for (let index = 0, count = pdfium.FPDFText_CountChars(text); index < count; index++) {
    const code = pdfium.FPDFText_IsHyphen(text, index) === 1 ? 0x2d : pdfium.FPDFText_GetUnicode(text, index);
    const char = code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : '\ufffd';
    if (/[\s\p{Cc}]/u.test(char)) {
      if (pdfium.FPDFText_IsGenerated(text, index) === 0) spaces++;
      continue;
    }
    const spacesBefore = spaces;
    spaces = 0;
    pdfium.FPDFText_GetMatrix(text, index, at);
    const [a, b, c, d] = four('HEAPF32');
    const quarters = Math.atan2(b, a) / (Math.PI / 2);
    const hasColour = pdfium.FPDFText_GetFillColor(text, index, at, at + 4, at + 8, at + 12);
    const [red, green, blue, alpha] = hasColour ? four('HEAPU32') : ([0, 0, 0, 255] as const);
    const darkest = Math.min(red, green, blue);
    if (Math.abs(quarters - Math.round(quarters)) > 0.02 || alpha < 128 || (darkest > 185 && darkest < 245)) continue;

    const turns = (Math.round(quarters) + 4) % 4;
    pdfium.FPDFText_GetLooseCharBox(text, index, at);
    const [left, top, right, bottom] = four('HEAPF32');
    const ends = [turned(left, top, turns)[0], turned(right, bottom, turns)[0]];
    pdfium.FPDFText_GetCharOrigin(text, index, at, at + 8);
    const [, y] = turned(runtime.HEAPF64[at / 8]!, runtime.HEAPF64[at / 8 + 1]!, turns);
    const size = Math.abs(pdfium.FPDFText_GetFontSize(text, index)) * Math.hypot(c, d);
    const isRed = red > 150 && green < 100 && blue < 100;
    glyphs.push({ text: char, left: Math.min(...ends), right: Math.max(...ends), y, size, isRed, turns, spacesBefore });
  }
  return glyphs;
}

/** A point of the page as someone sees it who reads text with so many turns. */
function turned(x: number, y: number, turns: number): [number, number] {
  const [along, down] = turns % 2 === 0 ? [x, -y] : [y, x];
  return turns < 2 ? [along, down] : [-along, -down];
}

/** A page is read in the direction of most of its text. The rest is in its margins. */
function upright(glyphs: Glyph[]): Glyph[] {
  const byTurns = [0, 1, 2, 3].map((turns) => glyphs.filter((glyph) => glyph.turns === turns));
  return byTurns.sort((a, b) => b.length - a.length)[0]!;
}

/** Follows the order of drawing, so that a stamp's letters do not mix with those under it. */
function toRuns(glyphs: Glyph[]): Run[] {
  const runs: Run[] = [];
  for (const glyph of glyphs) {
    const run = runs.at(-1);
    const gap = run ? (glyph.left - run.right) / glyph.size : Infinity;
    const isNext = run && Math.abs(glyph.y - run.y) < 0.3 * glyph.size && gap > -1 && glyph.isRed === run.isRed;
    if (!isNext || gap > (glyph.spacesBefore === 1 ? GAPS.space : GAPS.word)) runs.push({ ...glyph });
    else {
      const isFullWidth = /[\u3000-\uffef]/.test(glyph.text + run.text.at(-1));
      // Chinese has no spaces between words, so a gap without one parts two cells.
      if (gap > GAPS.letter * 2 && isFullWidth && glyph.spacesBefore === 0) runs.push({ ...glyph });
      else {
        run.text += (glyph.spacesBefore > 0 || gap > GAPS.letter ? ' ' : '') + glyph.text;
        run.right = glyph.right;
      }
    }
  }
  // Some fonts map Chinese characters to the radicals that look like them.
  for (const run of runs)
    run.text = run.text.replace(/[\u2f00-\u2fdf\ufb00-\ufb06]/g, (char) => char.normalize('NFKC'));
  return runs;
}
