import { ruleKey, withoutReference } from '../rules/rule.js';

/** A merchant as people name it: "STARBUCKS #1234 SEATTLE" is STARBUCKS. */
export const merchantName = (text: string): string => withoutReference(text.replace(/(?<=\S)\s*#\s*\d.*/s, ''));

/** The same for names that differ only in case, punctuation or a reference. */
export const merchantKey = (text: string): string => ruleKey(merchantName(text)) || text;
