import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import type { Answers } from '../bill.js';
import { shown, unreadable } from '../refusal.js';

/** What banks and spreadsheets write. With every old code page to choose from, a short bill is often mistaken. */
const ENCODINGS = 'ascii utf-8 utf-16 utf-16-le utf-16-be gb18030 big5hkscs cp932 cp949 cp1250 cp1251 cp1252'.split(
  ' ',
);

export function decode(bytes: Buffer, answers: Answers): string {
  const encoding =
    answers.encoding ?? chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length }).encoding;
  if (!encoding) {
    throw unreadable(
      '文件的内容不是文字，也不是已知的账单格式。请重新下载 CSV、XLSX 或 PDF 格式的账单。',
      'The file holds neither text nor any known format of bill. Download the bill again as CSV, XLSX or PDF.',
    );
  }
  if (!iconv.encodingExists(encoding)) {
    throw unreadable(
      `无法按编码 ${shown(encoding)} 读取。请指定文字编码，如 gbk 或 utf-8。`,
      `The encoding ${shown(encoding)} is not known. Name another, such as gbk or utf-8.`,
      'encoding',
    );
  }
  return iconv.decode(bytes, encoding);
}
