import type { DeleteRateArgs, ListRatesArgs, RatePage, ResultOf, SetRateArgs } from '#ledger/api';
import { type Call, Describe, Grounded, inLanguage, IsNumber, IsOptional, Max, Min, Tool, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import {
  BookArgument,
  checkCurrency,
  IsBookDay,
  IsCurrencyCode,
  IsPageNum,
  IsPageSize,
  pageOf,
} from '../calls/fields.js';
import { ChangeLog } from '../core/change/change-log.js';
import { serverDay } from '../wording/period.js';
import { dayInWords } from '../wording/phrases.js';
import { bookIsFull, invalid, notFound } from '../wording/refusals.js';
import { rateInWords, rateKey, Rates } from './rates.js';

const MAX_RATES = 20_000;

export class SetRate extends BookArgument implements SetRateArgs {
  @IsCurrencyCode() currency!: string;
  @IsCurrencyCode() to!: string;

  @Describe('What one unit of currency is worth in to.')
  @IsNumber()
  @Min(1e-9)
  @Max(1e9)
  rate!: number;

  @Describe('From when it holds, YYYY-MM-DD. Default today.')
  @IsOptional()
  @IsBookDay()
  @Grounded('day')
  date?: string;
}

export class DeleteRate extends BookArgument implements DeleteRateArgs {
  @IsCurrencyCode() currency!: string;
  @IsCurrencyCode() to!: string;
  @IsBookDay() date!: string;
}

export class ListRates extends BookArgument implements ListRatesArgs {
  @IsPageNum() pageNum?: number;
  @IsPageSize() pageSize?: number;
}

@Tools()
export class RateTools {
  constructor(
    private readonly access: BookAccess,
    private readonly rates: Rates,
    private readonly changeLog: ChangeLog,
  ) {}

  @Tool({ name: 'set_rate', description: 'States an exchange rate (汇率).', effect: 'write', destructive: true })
  async set(args: SetRate, call: Call): Promise<ResultOf<'set_rate'>> {
    const { locale } = call;
    const { currency, to, date = serverDay(call) } = args;
    checkCurrency('currency', currency, locale);
    checkCurrency('to', to, locale);
    if (currency === to) throw invalid(locale, 'currency 和 to 不能相同。', 'currency and to must differ.');
    const rate = { currency, to, rate: args.rate, date };

    return this.access.write(args, call, async (book) => {
      const effect = await this.rates.setting(book, rateKey(rate), rate);
      if (!effect.before && (await this.rates.count(book)) >= MAX_RATES) {
        throw bookIsFull(locale, MAX_RATES, ['条汇率', 'rates']);
      }
      const [words, day] = [rateInWords(rate), dayInWords(date, call)];
      return {
        message: inLanguage(locale, `已记下汇率：${day}起 ${words}。`, `Set the rate from ${day} on: ${words}.`),
        changeId: await this.changeLog.commit(book, call, { kind: 'set_rate', effects: [effect] }),
        rate,
      };
    });
  }

  @Tool({
    name: 'delete_rate',
    description: 'Deletes the rate that was stated for a day.',
    effect: 'write',
    destructive: true,
    offered: false,
  })
  async delete(args: DeleteRate, call: Call): Promise<ResultOf<'delete_rate'>> {
    const { locale } = call;
    return this.access.write(args, call, async (book) => {
      const effect = await this.rates.setting(book, rateKey(args), null);
      const rate = effect.before;
      if (!rate) throw notFound(locale, '这一天没有记过这个汇率。', 'No such rate is stated for that day.');
      const [words, day] = [rateInWords(rate), dayInWords(rate.date, call)];
      return {
        message: inLanguage(locale, `已删除${day}起的汇率：${words}。`, `Deleted the rate from ${day} on: ${words}.`),
        changeId: await this.changeLog.commit(book, call, { kind: 'delete_rate', effects: [effect] }),
        rate,
      };
    });
  }

  @Tool({
    name: 'list_rates',
    description: 'Lists the stated exchange rates, newest first.',
    effect: 'read',
    offered: false,
  })
  async list(args: ListRates, call: Call): Promise<RatePage> {
    const page = pageOf(args);
    return this.access.read(args, call, async (book) => {
      const [rates, total] = await Promise.all([this.rates.newest(book, page), this.rates.count(book)]);
      return {
        message: inLanguage(call.locale, `共 ${total} 条汇率。`, `Stated rates: ${total}.`),
        rates,
        total,
        ...page,
      };
    });
  }
}
