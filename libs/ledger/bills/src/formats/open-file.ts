import type { Answers, Wording } from '../bill.js';
import { MAX_FILE_BYTES, MAX_SHEETS } from '../limits.js';
import { readPdf } from '../pdf/read-pdf.js';
import { BillRefused, shown, tooLarge, unreadable } from '../refusal.js';
import type { Sheet } from '../table/sheet.js';
import { readCamt } from './camt.js';
import { checkCellCount, readCsv } from './csv.js';
import { decode } from './decode.js';
import { readHtml } from './html.js';
import { readMt940 } from './mt940.js';
import { readOfx } from './ofx.js';
import { readQif } from './qif.js';
import { readXls } from './xls.js';
import { readXlsx, WORKBOOK } from './xlsx.js';
import { isZip, listEntries, unzip } from './zip.js';

const SPACE = 0x20;

const SAVE_AS = { zh: '请用表格软件另存为 XLSX 或 CSV。', en: 'Open it in a spreadsheet and save it as XLSX or CSV.' };
const DOWNLOAD = { zh: '请下载 CSV、XLSX 或 PDF 格式的账单。', en: 'Download the bill as CSV, XLSX or PDF.' };
const UNPACK = { zh: '请先解压，再导入里面的账单。', en: 'Unpack it first, and import the bill inside.' };

interface OtherFormat extends Wording {
  mark: RegExp;
  advice: Wording;
}

/** Formats are known by their content, since banks name web pages and text files ".xls". */
const BY_FIRST_BYTES: OtherFormat[] = [
  {
    mark: /^(?:\x89PNG|ÿØÿ|GIF8|RIFF.{4}WEBP|.{4}ftyp(?:hei|mif|avi))/s,
    zh: '图片',
    en: 'a picture',
    advice: DOWNLOAD,
  },
  // eslint-disable-next-line no-control-regex -- gzip begins with one.
  { mark: /^(?:Rar!|7z¼¯|\x1f\x8b)/, zh: '压缩包', en: 'an archive', advice: UNPACK },
];

const BY_PACKED_FILE: OtherFormat[] = [
  {
    mark: /^(?:word|ppt)\/.*\.xml$/,
    zh: 'Word 或 PowerPoint 文档',
    en: 'a Word or PowerPoint document',
    advice: DOWNLOAD,
  },
  {
    mark: /^(?:content\.xml|Index\/.*\.iwa|xl\/workbook\.bin)$/,
    zh: 'ODS、Numbers 或 XLSB 文件',
    en: 'an ODS, Numbers or XLSB file',
    advice: SAVE_AS,
  },
];

const TEXT_FORMATS: { mark: RegExp; read: (text: string) => Sheet[] }[] = [
  { mark: /^\s*OFXHEADER|(?:^|[>\n])\s{0,80}<OFX[\s>]/i, read: readOfx },
  { mark: /^\s*!(?:Type:|Account|Option:)/i, read: readQif },
  { mark: /<(?:\w+:)?BkToCstmr/, read: readCamt },
  { mark: /^:20:[^]*^:25:/m, read: readMt940 },
  { mark: /^\s*<(?:[!?]|html|table|meta)/i, read: readHtml },
];

export const isXls = (bytes: Buffer): boolean => bytes.toString('hex', 0, 4) === 'd0cf11e0';

export const isPdf = (bytes: Buffer): boolean => /^\W{0,8}%PDF/.test(bytes.toString('latin1', 0, 12));

export function checkFileSize(sizeBytes: number): void {
  if (sizeBytes <= MAX_FILE_BYTES) return;
  const most = `${MAX_FILE_BYTES / 2 ** 20} MB`;
  throw tooLarge(`文件超过 ${most}。`, `The file is larger than ${most}.`);
}

/** Any file that can hold a bill, as sheets of cells. */
export async function openFile(bytes: Buffer, answers: Answers, warnings: Wording[]): Promise<Sheet[]> {
  checkFileSize(bytes.length);
  const sheets = await (isArchive(bytes) ? openArchive(bytes, answers, warnings) : openOne(bytes, answers));
  if (sheets.length <= MAX_SHEETS) return sheets;
  throw tooLarge(
    `文件里超过 ${MAX_SHEETS} 个工作表或账户。`,
    `The file has more than ${MAX_SHEETS} sheets or accounts.`,
  );
}

/** A ZIP that is no workbook. */
export function isArchive(bytes: Buffer): boolean {
  if (!isZip(bytes)) return false;
  const names = listEntries(bytes).map(({ name }) => name);
  if (names.includes(WORKBOOK)) return false;
  refuse(BY_PACKED_FILE.find(({ mark }) => names.some((name) => mark.test(name))));
  return true;
}

async function openOne(bytes: Buffer, answers: Answers): Promise<Sheet[]> {
  if (bytes.every((byte) => byte <= SPACE)) throw unreadable('文件是空的。', 'The file is empty.');
  if (isZip(bytes)) return readXlsx(bytes);
  if (isXls(bytes)) return readXls(bytes);
  if (isPdf(bytes)) return readPdf(bytes, answers);
  refuse(BY_FIRST_BYTES.find(({ mark }) => mark.test(bytes.toString('latin1', 0, 20))));
  checkCellCount(bytes);
  const text = decode(bytes, answers);
  const format = TEXT_FORMATS.find(({ mark }) => mark.test(text.slice(0, 2000)));
  return format ? format.read(text) : [readCsv(text, answers)];
}

async function openArchive(bytes: Buffer, answers: Answers, warnings: Wording[]): Promise<Sheet[]> {
  const sheets: Sheet[] = [];
  const refusals: BillRefused[] = [];
  for (const { name, bytes: inner } of await unzip(bytes, answers.password)) {
    try {
      if (isArchive(inner)) refuse({ zh: '压缩包里的压缩包', en: 'a ZIP within a ZIP', advice: UNPACK });
      const found = await openOne(inner, answers);
      for (const sheet of found) sheets.push({ ...sheet, name: found.length > 1 ? `${name}/${sheet.name}` : name });
    } catch (error) {
      if (!(error instanceof BillRefused) || error.refusal.code === 'too_large') throw error;
      refusals.push(error);
      warnings.push(leftOut(name, error));
    }
  }
  if (sheets.length > 0) return sheets;
  throw refusals[0] ?? unreadable('压缩包是空的。', 'The ZIP is empty.');
}

export const leftOut = (name: string, { refusal: { wording } }: BillRefused): Wording => ({
  zh: `没有读取 ${shown(name)}：${wording.zh}`,
  en: `${shown(name)} was left out. ${wording.en}`,
});

function refuse(other?: Omit<OtherFormat, 'mark'>): void {
  if (other)
    throw unreadable(`这是${other.zh}，无法导入。${other.advice.zh}`, `This is ${other.en}. ${other.advice.en}`);
}
