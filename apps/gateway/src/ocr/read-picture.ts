import type { Box, TextLine } from '#contracts';
import { Bitmaps } from './bitmaps.js';
import { linesOf, marksIn, rowsOf, skewOf } from './layout.js';
import type { Libraries, Recognizer } from './libraries.js';

export const MAX_PIXELS = 50_000_000;
const FORMATS = new Set(['png', 'jpeg', 'webp', 'gif']);
/** A till's receipt of 60 items has about 200. */
const MAX_LINES = 400;
const MAX_LINE_CHARS = 200;
/** A reading this sure needs no other. */
const SURE = 88;
/** The Chinese model seldom makes Chinese of Latin letters, while the English one makes letters of anything. */
const CHINESE_LEAD = 20;
/** Below these a line is an icon or a smudge. */
const LEAST_CONFIDENCE = 20;
const LEAST_CONFIDENCE_IF_SHORT = 50;

export type Outcome = { rows: TextLine[][] } | { fault: 'unreadable' | 'too_large' };

type Reading = Pick<TextLine, 'text' | 'confidence'>;

export async function readPicture(bytes: Uint8Array, { sharp, recognizerOf }: Libraries): Promise<Outcome> {
  // Only the header is read here, so the size is known before any pixel is decoded.
  const picture = sharp(bytes, { limitInputPixels: false });
  const header = await picture.metadata().catch(() => undefined);
  if (!header || !FORMATS.has(header.format)) return { fault: 'unreadable' };
  if (header.autoOrient.width * header.autoOrient.height > MAX_PIXELS) return { fault: 'too_large' };

  const bitmaps = new Bitmaps(sharp);
  let ink = await bitmaps.inkOf(picture, header.autoOrient).catch(() => undefined);
  if (!ink) return { fault: 'unreadable' };
  let marks = marksIn(ink);
  const skew = skewOf(marks);
  if (skew !== 0) marks = marksIn((ink = await bitmaps.turned(ink, -skew)));

  const [english, chinese] = await Promise.all([recognizerOf('eng'), recognizerOf('chi_sim')]);
  const lines: TextLine[] = [];
  for (const box of widest(linesOf(marks))) {
    let reading = await readLine(await bitmaps.lineAt(ink, box, false), english, chinese);
    if (reading.confidence < SURE) {
      const again = await readLine(await bitmaps.lineAt(ink, box, true), english, chinese);
      if (again.confidence > reading.confidence) reading = again;
    }
    const least = reading.text.length > 2 ? LEAST_CONFIDENCE : LEAST_CONFIDENCE_IF_SHORT;
    if (/[\p{L}\d]/u.test(reading.text) && reading.confidence >= least) lines.push({ ...reading, ...box });
  }
  return { rows: rowsOf(lines) };
}

const widest = (boxes: Box[]): Box[] => boxes.toSorted((a, b) => b.width - a.width).slice(0, MAX_LINES);

/** Given both languages at once, Tesseract reads figures with the Chinese model, which is much worse at them. */
async function readLine(image: Uint8Array, english: Recognizer, chinese: Recognizer): Promise<Reading> {
  const read = async (recognizer: Recognizer): Promise<Reading> => {
    const { text, confidence } = (await recognizer.recognize(image)).data;
    const closedUp = text.trim().replace(/(?<=\p{sc=Han})\s+|\s+(?=\p{sc=Han})/gu, '');
    return { text: closedUp.slice(0, MAX_LINE_CHARS), confidence };
  };
  const latin = await read(english);
  if (latin.confidence >= SURE) return latin;
  const han = await read(chinese);
  const lead = /\p{sc=Han}{2}/u.test(han.text) ? CHINESE_LEAD : 0;
  return han.confidence + lead > latin.confidence ? han : latin;
}
