import { inLanguage } from '#contracts';

export type MoneyFault = 'unknown_currency' | 'not_a_number' | 'too_precise' | 'too_large';

/** An amount that cannot be kept exactly. `message` is English. */
export class MoneyError extends Error {
  constructor(
    readonly fault: MoneyFault,
    private readonly chinese: string,
    english: string,
  ) {
    super(english);
  }

  messageIn(locale: string): string {
    return inLanguage(locale, this.chinese, this.message);
  }
}
