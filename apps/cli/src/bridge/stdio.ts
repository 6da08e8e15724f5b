import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/client/stdio';
import { isRecord } from '#contracts';

export const MAX_MESSAGE_BYTES = 10 * 1024 * 1024;
/** In the `_meta` of a tool's result that stands for one over the limit. */
export const TOO_LARGE = 'tallyline/tooLarge';

const MAX_OUTLINE_BYTES = 64 * 1024;
const MAX_OUTLINE_STRING_BYTES = 256;
/** Deep enough for `id`, and for `isError` within `result`. */
const OUTLINE_DEPTH = 2;
const INTERNAL_ERROR = -32603;
const [NEWLINE, QUOTE, BACKSLASH, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = Buffer.from('\n"\\{}[]');

/**
 * The client's own transport closes the connection at a message over its limit, and with it every user's calls. This
 * one fails only the request that the message answers.
 */
export function stdioTransport(server: StdioServerParameters): StdioClientTransport {
  const transport = new StdioClientTransport({ ...server, maxBufferSize: Infinity });
  // The client has no public way to see the bytes before they are buffered.
  const buffer = (transport as unknown as { _readBuffer: { append(chunk: Buffer): void } })._readBuffer;
  buffer.append = limitLines(buffer.append.bind(buffer));
  return transport;
}

/** Takes a stream of JSON-RPC lines in chunks, and passes on each line or, if it is too long, a short substitute. */
export function limitLines(onLine: (line: Buffer) => void, maxBytes = MAX_MESSAGE_BYTES): (chunk: Buffer) => void {
  let [parts, bytes] = [[] as Buffer[], 0];
  let outline: Outline | undefined;
  return (chunk) => {
    for (let from = 0, to; from < chunk.length; from = to) {
      to = chunk.indexOf(NEWLINE!, from) + 1 || chunk.length;
      parts.push(chunk.subarray(from, to));
      bytes += to - from;
      if (bytes > maxBytes) for (const part of parts.splice(0)) (outline ??= new Outline()).add(part);
      if (chunk[to - 1] !== NEWLINE) continue;
      const substitute = outline && substituteFor(outline.read());
      if (substitute) onLine(Buffer.from(`${JSON.stringify(substitute)}\n`));
      if (!outline) onLine(Buffer.concat(parts));
      [parts, bytes, outline] = [[], 0, undefined];
    }
  };
}

/** Undefined for anything but a response, since nobody waits for that. */
function substituteFor(message: unknown): object | undefined {
  if (!isRecord(message) || !('id' in message) || 'method' in message) return undefined;
  const { jsonrpc, id, result } = message;
  if (!isRecord(result) || !('content' in result)) {
    return { jsonrpc, id, error: { code: INTERNAL_ERROR, message: `The answer is over ${MAX_MESSAGE_BYTES} bytes.` } };
  }
  return {
    jsonrpc,
    id,
    result: { ...result, content: [], structuredContent: undefined, _meta: { [TOO_LARGE]: true } },
  };
}

/** Reads JSON of any size in bounded memory, by emptying what is nested deeply and strings that are long. */
class Outline {
  private readonly kept: number[] = [];
  private depth = 0;
  private isEscaped = false;
  /** Inside a string, the length of `kept` just after its opening quote. */
  private stringStart?: number;

  add(part: Buffer): void {
    for (const byte of part) {
      if (this.stringStart !== undefined) this.addToString(byte, this.stringStart);
      else this.addOutsideString(byte);
    }
  }

  read(): unknown {
    try {
      return JSON.parse(Buffer.from(this.kept).toString());
    } catch {
      return undefined;
    }
  }

  private addOutsideString(byte: number): void {
    if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) this.depth--;
    this.keep(byte);
    if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) this.depth++;
    if (byte === QUOTE) this.stringStart = this.kept.length;
  }

  private addToString(byte: number, start: number): void {
    const isLong = this.kept.length - start >= MAX_OUTLINE_STRING_BYTES;
    const isEnd = byte === QUOTE && !this.isEscaped;
    this.isEscaped = byte === BACKSLASH && !this.isEscaped;
    if (isEnd && isLong) this.kept.length = start;
    if (isEnd || !isLong) this.keep(byte);
    if (isEnd) this.stringStart = undefined;
  }

  private keep(byte: number): void {
    if (this.depth <= OUTLINE_DEPTH && this.kept.length < MAX_OUTLINE_BYTES) this.kept.push(byte);
  }
}
