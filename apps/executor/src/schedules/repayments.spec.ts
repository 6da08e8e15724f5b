import fc from 'fast-check';
import { periodRateOf, repaymentLeaving, repaymentOf } from './repayments.js';

const MONTHLY = { every: 'month', interval: 1 } as const;

it('splits the first payments of a 30-year loan of 200,000 at 6%', () => {
  const rate = periodRateOf(6, MONTHLY);
  expect(repaymentOf(20_000_000, 119_910, rate)).toEqual({ interest: 100_000, principal: 19_910 });
  expect(repaymentOf(19_980_090, 119_910, rate)).toEqual({ interest: 99_900, principal: 20_010 });
});

it('rounds half a cent up, and takes a payment below the interest for interest alone', () => {
  expect(repaymentOf(100, 50, periodRateOf(6, MONTHLY)).interest).toBe(1);
  expect(repaymentOf(10 ** 12, 50, periodRateOf(6, MONTHLY))).toEqual({ interest: 50, principal: 0 });
});

it('repays any loan to the cent, with each interest within half a cent, forwards and backwards alike', () => {
  const loan = fc.record({
    borrowed: fc.integer({ min: 10_000, max: 10 ** 11 }),
    percent: fc.integer({ min: 1, max: 360_000 }).map((parts) => parts / 10_000),
    months: fc.integer({ min: 1, max: 360 }),
  });
  const repays = fc.property(loan, ({ borrowed, percent, months }) => {
    const [rate, share] = [periodRateOf(percent, MONTHLY), percent / 1200];
    const payment = Math.ceil((borrowed * share) / -Math.expm1(-months * Math.log1p(share))) + 1;
    let [owed, paid] = [borrowed, 0];
    const faults = [];
    for (; owed > 0 && paid <= months; paid++) {
      const { interest, principal } = repaymentOf(owed, payment, rate);
      if (Math.abs(interest - owed * share) > 0.5001) faults.push(`interest on ${owed}`);
      owed -= principal;
      if (owed > 0 && interest + principal !== payment) faults.push(`parts before ${owed}`);
      const backwards = repaymentLeaving(owed, payment, rate);
      const isConsistent = repaymentOf(owed + backwards.principal, payment, rate).interest === backwards.interest;
      if (owed > 0 && !isConsistent) faults.push(`backwards from ${owed}`);
    }
    expect([owed, faults]).toEqual([0, []]);
    expect(paid).toBeLessThanOrEqual(months);
  });
  fc.assert(repays, { seed: 20260315, numRuns: 200 });
});
