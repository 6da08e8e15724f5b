import { unzipSync, type UnzipFileInfo } from 'fflate';
import { MAX_FILE_BYTES, MAX_SHEETS } from '../limits.js';
import { ambiguous, BillRefused, damaged, tooLarge } from '../refusal.js';

export interface PackedFile {
  name: string;
  bytes: Buffer;
}

/** What an archiver adds beside the files. */
const CLUTTER = /(?:^|\/)(?:__MACOSX\/|\.[^/]*$|Thumbs\.db$)/;

export const isZip = (bytes: Buffer): boolean => bytes.toString('hex', 0, 4) === '504b0304';

export function listEntries(bytes: Buffer): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  const noteAndLeavePacked = (entry: UnzipFileInfo): boolean => {
    entries.push(entry);
    return false;
  };
  try {
    unzipSync(bytes, { filter: noteAndLeavePacked });
  } catch {
    throw damaged();
  }
  return entries;
}

/** Both unpackers stop each entry at its declared size, so a false size gains nothing. */
export const unpackedSize = (entries: UnzipFileInfo[]): number =>
  entries.reduce((sum, { originalSize }) => sum + originalSize, 0);

export function checkUnpackedSize(entries: UnzipFileInfo[], mostBytes: number): void {
  if (unpackedSize(entries) <= mostBytes) return;
  const most = `${mostBytes / 2 ** 20} MB`;
  throw tooLarge(`文件解压后超过 ${most}。`, `The file unpacks to more than ${most}.`);
}

/** The files of a ZIP, which may be locked in the old way or with AES. */
export async function unzip(bytes: Buffer, password?: string): Promise<PackedFile[]> {
  const listed = listEntries(bytes);
  checkUnpackedSize(listed, MAX_FILE_BYTES);
  if (listed.length > MAX_SHEETS) {
    throw tooLarge(`压缩包里超过 ${MAX_SHEETS} 个文件。`, `The ZIP holds more than ${MAX_SHEETS} files.`);
  }
  const { Uint8ArrayReader, ZipReader } = await import('@zip.js/zip.js');
  const options = { password, useWebWorkers: false, checkSignature: true };
  const files: PackedFile[] = [];
  let isLocked = false;
  try {
    for (const entry of await new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes)), options).getEntries()) {
      if (entry.directory || CLUTTER.test(entry.filename)) continue;
      isLocked = entry.encrypted;
      if (isLocked && !password) throw needsPassword();
      files.push({ name: entry.filename, bytes: Buffer.from(await entry.arrayBuffer()) });
    }
  } catch (error) {
    if (error instanceof BillRefused) throw error;
    // The old lock lets one wrong password in 256 through, which then fails like a damaged file.
    throw isLocked ? wrongPassword() : damaged();
  }
  return files;
}

const needsPassword = (): BillRefused =>
  ambiguous(
    '这个压缩包有密码，密码在支付宝或微信的消息里。请在导入页面输入密码，或解压后再导入；不要把密码发在对话里。',
    'This ZIP has a password, which a wallet sends in its app. Enter it on the import page, or unzip it first. Do not send it in a chat.',
    'password',
  );

const wrongPassword = (): BillRefused =>
  ambiguous('密码不对，请重新输入。', 'That password does not open the ZIP. Enter it again.', 'password');
