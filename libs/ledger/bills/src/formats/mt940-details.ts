import type { Fields } from './statement.js';

/** German banks number the parts of field 86, as in `106?00Card payment?32Grocer`. */
const NUMBERED = { '?': /\?(\d\d)/, '>': />(\d\d)/ };
/** Dutch banks name them, as in `/NAME/Grocer/REMI/Bread`. */
const NAMED =
  /\/(ADDR|BBAN|BENM|BIC|CDTRREF(?:TP)?|CNTP|CSID|EREF|IBAN|ID|ISDT|MARF|NAME|ORDP|PREF|PURP|REMI|RTRN|SVCL|TRTP|ULT[BCD])(?=\/)/;

type Parts = [name: string, text: string][];

/** Empty for free text. */
function partsOf(details: string, named: RegExp): Parts {
  const text = details
    .replaceAll('\n', '')
    .trim()
    .replace(/^\d{3}(?=[?>])/, '');
  const [before, ...rest] = text.split(NUMBERED[text[0] as '?' | '>'] ?? named);
  return before ? [] : rest.flatMap((name, at): Parts => (at % 2 === 0 ? [[name, rest[at + 1]!]] : []));
}

const joined = (parts: Parts, names: RegExp): string =>
  parts.flatMap(([name, text]) => (names.test(name) ? text : [])).join('');

const PARTY = /^(?:3[23]|NAME)$/;
const PURPOSE = /^(?:2\d|6[0-3]|REMI)$/;
/** SEPA's references come before the words that the payer wrote. */
const withoutReferences = (purpose: string): string => purpose.split('SVWZ+').at(-1)!;
const withoutSlashes = (text: string): string => text.replace(/^\/|\/{1,3}$/g, '');

/** The payee and the purpose in a row's fields 86. */
export function detailsOf(details: string[]): Fields {
  const parts = partsOf(details.join(''), NAMED);
  const part = (names: RegExp): string => withoutSlashes(joined(parts, names));
  // ING writes the account, its bank, the name and the town in one part.
  const [number, , name] = part(/^CNTP$/).split('/');
  const party = part(PARTY) || name;
  const purpose = withoutReferences(part(PURPOSE)).replace(/^(?:USTD\/\/|STRD\/CUR\/)/, '');
  return {
    party,
    partyNumber: part(/^(?:31|IBAN|BBAN)$/) || number,
    description: party || purpose ? purpose : details.join(' '),
    kind: part(/^(?:00|TRTP)$/),
  };
}

/** What version 0.2 made of a row's first field 86. Its stored identities hold this text. */
export function formerDetailsOf(details = '', supplement: string): Fields {
  const text = details.slice(0, 390);
  const parts = Object.entries(Object.fromEntries(partsOf(text, /\/([0-9A-Z]{2,4})\//)));
  const [party, purpose] = [joined(parts, PARTY), joined(parts, PURPOSE)];
  return { party, description: party || purpose ? withoutReferences(purpose) : text || supplement.slice(0, 34) };
}
