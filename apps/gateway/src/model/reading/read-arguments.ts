import { type Args, isRecord } from '#contracts';
import { findObjects, parseJson, unfence } from './json.js';

export const CUT_OFF =
  'The arguments were cut off, so the call was not run. Send it again whole, with shorter values or fewer calls at once.';
const NOT_AN_OBJECT =
  'The arguments are not a JSON object, so the call was not run. Send it again with one JSON object.';
const TOO_DEEP = 'The arguments are nested too deeply, so the call was not run.';
/** Far more than any schema has, and less than a database refuses to store. */
const MAX_DEPTH = 32;

/** One set of arguments, or several that were written end to end. */
export type ArgumentsReading = { sets: Args[] } | { problem: string };

/** Repairs only what is unambiguous. Cut-off JSON is never completed. */
export function readArguments(raw: string): ArgumentsReading {
  const reading = parseArguments(raw);
  return 'sets' in reading && isDeeper(reading.sets, MAX_DEPTH) ? { problem: TOO_DEEP } : reading;
}

function isDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels < 0 || Object.values(value).some((inner) => isDeeper(inner, levels - 1));
}

function parseArguments(raw: string): ArgumentsReading {
  let text = unfence(raw);
  let value = parseJson(text);
  if (typeof value === 'string') value = parseJson((text = unfence(value)));
  if (text === '' || value === null) return { sets: [{}] };
  if (isRecord(value)) return { sets: [value] };
  if (value !== undefined) return { problem: NOT_AN_OBJECT };

  const { objects, rest, unclosed } = findObjects(text);
  if (rest.trim() !== '') {
    const problem = `The arguments are not valid JSON (${syntaxErrorOf(text)}), so the call was not run. Send it again with one whole JSON object.`;
    return { problem: unclosed && !text.endsWith('}') ? CUT_OFF : problem };
  }
  const filled = objects.filter(isRecord).filter((set) => Object.keys(set).length > 0);
  return { sets: filled.length > 0 ? distinct(filled) : [{}] };
}

export function distinct<T>(values: T[]): T[] {
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

function syntaxErrorOf(text: string): string {
  try {
    JSON.parse(text);
    return 'no error';
  } catch (error) {
    return (error as Error).message;
  }
}
