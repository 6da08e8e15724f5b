import type { Role, RoleRule, Vocabulary } from '#contracts';
import { matcherOf, perVocabulary } from '../vocabulary.js';

export interface FoundNumber {
  numeral: string;
  value: number;
  hasUnit: boolean;
  before: string;
  after: string;
}

/** For a toolset that declares no roles: 一共 and "that one" hold no number, and the 7 of "B7" is a label. */
const DEFAULT_RULES: RoleRule[] = [
  { role: null, numeral: '^一$', after: ['^[共下起些般样直定切点]'] },
  { role: null, numeral: '^one$', before: ['\\b(?:the|that|this|which|each|any) (?:[a-z]+ )?$'] },
  { role: 'label', numeral: '^\\d', before: ['[a-z]-?$'] },
];

const rulesOf = perVocabulary((_words, { roles = DEFAULT_RULES }) =>
  roles.map((rule) => {
    const [spelling, surrounds] = [new RegExp(rule.numeral ?? ''), matcherOf(rule)];
    const matches = ({ numeral, value, hasUnit, before, after }: FoundNumber): boolean =>
      hasUnit === (rule.hasUnit ?? false) &&
      (!rule.isWhole || Number.isInteger(value)) &&
      (rule.below === undefined || value < rule.below) &&
      spelling.test(numeral) &&
      surrounds(before, after);
    return { role: rule.role, matches };
  }),
);

/** Null for what is no number at all. */
export function roleOf(number: FoundNumber, vocabulary: Vocabulary | undefined): Role | null {
  const rule = rulesOf(vocabulary).find(({ matches }) => matches(number));
  return rule ? rule.role : number.hasUnit ? 'amount' : 'bare';
}
