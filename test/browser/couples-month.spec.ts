import { DateTime } from 'luxon';
import type { Locator, Page } from 'playwright-core';
import { sharedStores, Stack } from '../support/index.js';
import {
  button,
  chooseFile,
  composer,
  DESKTOP,
  ENGLISH,
  fillIn,
  open,
  PHONE,
  region,
  save,
  say,
  sees,
  shows,
  useBrowser,
} from './support.js';

/*
 * What really happened in Ann and Sam's month. It began with 4,000 in Checking, 200 in Sam's Cash, and 600 owed on
 * Ann's Visa.
 *
 * Day  What                          Paid by       Spent     Income  Typed by
 *   1  Rent                          Checking   1,500.00             Ann
 *   2  Two salaries                  Checking               5,300.00 Ann and Sam
 *   3  Costco (food)                 Visa          84.20             Ann
 *   5  Lunch (food)                  Cash          14.50             Sam
 *   6  A jacket                      Visa         120.00             Ann
 *   9  Dinner for 90, Tom's part 30  Visa          60.00             Ann
 *  10  Netflix                       Visa          15.49             nobody
 *  12  Part of the jacket refunded   Visa         -40.00             Ann
 *  14  A museum, for 50 euros        Visa          54.30             Ann
 *  15  Tom repays 20                 Checking                        Ann
 *  17  Costco (food)                 Visa         112.35             Sam
 *  18  A taxi                        Visa          23.00             Ann, with no account
 *  20  600 of the Visa repaid        Checking                        Ann
 *  21  A bus pass                    Cash          18.00             Sam, offline
 *  22  A present                     Visa          35.00             Ann
 *  24  Coffee (food)                 loose coins    6.50             Ann, with no account
 *  25  Another coffee (food)         Visa           6.50             nobody
 *  26  Fuel                          Visa          41.10             nobody
 *
 * Every figure below was worked out from this by hand.
 */
const TOTALS = ['Spent $2,050.94', 'Income $5,300.00', 'Refunded $40.00', 'Saved $3,249.06'];
const BUDGETS_LEFT = { 'All spending': '$449.06 left', Food: '$115.95 left' };
const BALANCES = { Checking: '$7,220.00', Cash: '$167.50', Visa: '−$541.94', Tom: '$10.00' };
const NET_WORTH = '$6,855.56';
const TOP_MERCHANTS = [/^Rent 1 entry \$1,500\.00$/, /^Costco.* 2 entries \$196\.55$/i, /^Uniqlo.* \$80\.00$/i];
const BY_WHO_RECORDED = [/^Ann .* \$1,906\.09$/, /^Sam .* \$144\.85$/];
const BY_WHO_PAID = [/^Joint .* \$1,500\.00$/, /^Ann .* \$518\.44$/, /^Sam .* \$32\.50$/];

/** Last month has all its days on any date. It is always named, so the test may also run across a midnight. */
const MONTH = DateTime.local({ zone: ENGLISH.timeZone, locale: 'en-US' }).startOf('month').minus({ months: 1 });
const day = (number: number) => MONTH.plus({ days: number - 1 }).toISODate()!;
const on = (number: number) => `on ${MONTH.monthLong} ${number}`;

/** The card books most things a day or two late, and in its own words. */
const STATEMENT = `Date,Description,Debit,Credit,Balance
${day(4)},COSTCO WHSE #0482,84.20,,684.20
${day(7)},UNIQLO,120.00,,804.20
${day(10)},TRATTORIA ROMA,90.00,,894.20
${day(10)},NETFLIX.COM,15.49,,909.69
${day(13)},UNIQLO,,40.00,869.69
${day(16)},MUSEE DU LOUVRE PARIS,54.30,,923.99
${day(18)},COSTCO WHSE #0517,112.35,,1036.34
${day(19)},UBER TRIP,23.00,,1059.34
${day(21)},PAYMENT THANK YOU,,600.00,459.34
${day(23)},CVS PHARMACY,35.00,,494.34
${day(25)},STARBUCKS #1234,6.50,,500.84
${day(26)},SHELL OIL,41.10,,541.94
`;

const WHOLE_MONTH_MS = 900_000;

const { newPage } = useBrowser();

let stack: Stack;
beforeAll(async () => {
  stack = await Stack.start({ scripted: false, stores: sharedStores(), env: { SIGN_UP: 'true' } });
});
afterAll(() => stack?.stop());

test(
  'a couple keep a month through the page alone, with no model, and every figure is right for both',
  async () => {
    const [{ key }, ann, sam] = await Promise.all([
      stack.signUp(ENGLISH),
      newPage(DESKTOP, stack.url),
      newPage(PHONE, stack.url),
    ]);
    await ann.goto(`/#key=${key}`);

    await join(sam, await shareNewBook(ann));
    await addAccounts(ann, sam);
    await setBudgets(ann, sam);
    await enterByChat(ann, sam);
    await enterByForm(ann, sam);
    await enterQuickly(sam);
    await settleUp(ann);
    await importStatement(ann);
    await answerReviews(sam);
    for (const page of [ann, sam]) {
      await checkAnswers(page);
      await checkMonth(page);
      await checkBalances(page);
    }
  },
  WHOLE_MONTH_MS,
);

async function shareNewBook(ann: Page): Promise<string> {
  await go(ann, 'Books');
  await button(ann, 'New book').click();
  await fillIn(ann, { Name: 'Home' });
  await save(ann);
  await button(region(ann, 'Home'), 'Use this book').click();
  await sees(region(ann, 'Home'), 'In use');
  await button(region(ann, 'Home'), 'Invite').click();
  await fillIn(ann, { 'Your name': 'Ann' });
  await button(ann, 'Make a link').click();
  const link = await ann.getByLabel('Link', { exact: true }).inputValue();
  await ann.keyboard.press('Escape');
  return link;
}

async function join(sam: Page, link: string): Promise<void> {
  await sam.goto(link);
  await sees(sam, 'Ann invites you to keep "Home" together.');
  await sam.getByLabel('Your name').fill('Sam');
  await button(sam, 'Join').click();
  await shows(sam.locator('.book-picker option:checked'), ['Home']);
}

async function addAccounts(ann: Page, sam: Page): Promise<void> {
  // The form asks whose an account is once the page knows that the book is shared.
  await sees(region(ann, 'Home'), 'Sam');
  await addAccount(ann, { Name: 'Checking', Kind: 'Bank', Whose: 'Joint' }, { Balance: '4000' });
  await addAccount(ann, { Name: 'Visa', Kind: 'Credit card' }, { Balance: '600', 'Which way': 'I owe it' });
  await addAccount(sam, { Name: 'Cash', Kind: 'Cash' }, { Balance: '200' });
}

async function addAccount(page: Page, details: Fields, opening: Fields): Promise<void> {
  await go(page, 'Accounts');
  await button(page, 'Add account').click();
  await fillIn(page, details);
  await save(page);
  await account(page, details.Name).click();
  await button(page, 'State the balance').click();
  await fillIn(page, { ...opening, Date: day(0) });
  await save(page);
}

async function setBudgets(ann: Page, sam: Page): Promise<void> {
  for (const [page, Category, limit] of [
    [ann, 'All spending', '2500'],
    [sam, 'Food', '400'],
  ] as const) {
    await openBudgets(page);
    await button(page, 'Set a budget').click();
    await fillIn(page, { Category, 'Limit for each month': limit });
    await save(page);
  }
}

async function enterByChat(ann: Page, sam: Page): Promise<void> {
  await tell(ann, `Got my salary of 3200 into Checking ${on(2)}`, '+$3,200.00');
  await tell(ann, `Groceries at Costco 84.20 on the Visa ${on(3)}`, '−$84.20');
  await tell(sam, `Lunch 14.50 in cash ${on(5)}`, '−$14.50');
  await tell(ann, `Jacket 120 on the Visa ${on(6)}`, '−$120.00');
  await tell(ann, `Got a refund of 40 for the jacket on the Visa ${on(12)}`, '+$40.00');
  await tell(ann, `Taxi 23 ${on(18)}`, '−$23.00');
  await tell(ann, `Coffee 6.50 ${on(24)}`, '−$6.50');
}

async function enterByForm(ann: Page, sam: Page): Promise<void> {
  await beginEntry(ann, { Amount: '1500', Title: 'Rent', Category: 'Housing', Account: 'Checking', Date: day(1) });
  await save(ann);

  await beginEntry(ann, { Amount: '90', Title: 'Dinner', Category: 'Food', Account: 'Visa', Date: day(9) });
  await button(ann, 'Split').click();
  await fillIn(ann, { 'Share 1: how much': '60', 'Share 2': 'Add a person…' });
  await fillIn(ann, { 'Share 2: name': 'Tom', 'Share 2: how much': '30' });
  await save(ann);

  await beginEntry(ann, { Amount: '50', Title: 'Museum', Category: 'Entertainment', Account: 'Visa', Date: day(14) });
  await fillIn(ann, { Currency: 'EUR', 'On the account, in USD': '54.30' });
  await save(ann);

  await beginEntry(ann, { Amount: '35', Title: 'Present', Category: 'Gifts', Account: 'Visa', Date: day(22) });
  await save(ann);

  await beginEntry(sam, { Amount: '112.35', Title: 'Costco', Category: 'Food', Account: 'Visa', Date: day(17) });
  await save(sam);
}

async function enterQuickly(sam: Page): Promise<void> {
  await go(sam, 'Quick entry');
  await sam.getByRole('radio', { name: 'Income' }).check();
  await keyIn(sam, '2100', 'Salary', 'Checking', day(2));
  await openMonth(sam);
  await sees(sam.locator('tr.item'), '+$2,100.00');

  await go(sam, 'Quick entry');
  await sam.getByRole('radio', { name: 'Transport' }).waitFor();
  await sam.context().setOffline(true);
  await keyIn(sam, '18', 'Transport', 'Cash', day(21));
  await sees(sam.locator('.notice.waiting'), '1 waiting to be sent');
  await sam.context().setOffline(false);
  await sam.locator('.notice.waiting').waitFor({ state: 'detached' });
}

async function settleUp(ann: Page): Promise<void> {
  await tell(ann, `Tom paid me back 20 into Checking ${on(15)}`, 'Tom → Checking');
  await go(ann, 'Accounts');
  await account(ann, 'Visa').click();
  await button(ann, 'Record a repayment').click();
  await fillIn(ann, { Amount: '600', From: 'Checking', Date: day(20) });
  await save(ann);
  // With all 16 entries in view, no news of Sam's can make the statement's preview busy under a click.
  await openMonth(ann);
  await ann.locator('tr.item').nth(15).waitFor();
}

async function importStatement(ann: Page): Promise<void> {
  await go(ann, 'Import');
  await sees(ann, 'Drop a bill here');
  await chooseFile(ann, 'visa.csv', STATEMENT);
  await ann.getByLabel('This bill is of').selectOption('Visa');
  await sees(ann, /Visa · The rows agree.*closes at −\$541.94/);
  await ann.getByRole('button', { name: /^Import \d+ entries$/, disabled: false }).click();
  await button(ann, 'Review 3 questions').waitFor();
}

async function answerReviews(sam: Page): Promise<void> {
  await go(sam, 'More');
  await sam.locator('main').getByRole('link', { name: 'Needs attention' }).click();
  await sam.getByRole('link', { name: '3 to review' }).click();
  for (const [row, answer] of [
    ['UBER TRIP', 'One payment'],
    ['CVS PHARMACY', 'One payment'],
    ['STARBUCKS', 'Two payments'],
  ]) {
    const question = sam.locator('.question', { hasText: row });
    await button(question, answer).click();
    await question.waitFor({ state: 'detached' });
  }
  await sees(sam, 'Nothing to review');
}

async function checkAnswers(page: Page): Promise<void> {
  const ranking = async (question: string) =>
    (await ask(page, `${question} in ${MONTH.monthLong}`)).locator('.ranking li');
  await shows((await ranking('Top merchants')).and(page.locator(':nth-child(-n+3)')), TOP_MERCHANTS);
  await shows(await ranking('Spending by member'), BY_WHO_RECORDED);
  await shows(await ranking('Who spent more'), BY_WHO_PAID);
}

async function checkMonth(page: Page): Promise<void> {
  await openBudgets(page);
  await shows(region(page, 'Totals').locator('dl > div'), TOTALS);
  for (const [name, left] of Object.entries(BUDGETS_LEFT))
    await shows(page.locator('.budget', { hasText: name }).locator('.budget-gap'), [left]);
}

async function checkBalances(page: Page): Promise<void> {
  await go(page, 'Accounts');
  for (const [name, balance] of Object.entries(BALANCES))
    await shows(account(page, name).locator('.amount'), [balance]);
  await shows(region(page, 'Net worth').locator('.headline'), [NET_WORTH]);
  await open(page, 'attention');
  await sees(page, 'Nothing needs you');
}

type Fields = Record<string, string>;

const go = (page: Page, view: string) =>
  page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: view }).click();

const account = (page: Page, name: string) => page.locator('.account-group').getByRole('link', { name });

const openMonth = (page: Page) => open(page, `ledger?period=${MONTH.toFormat('yyyy-MM')}`);

async function openBudgets(page: Page): Promise<void> {
  await openMonth(page);
  if (page.viewportSize()!.width === PHONE.viewport.width) await page.getByLabel('Charts and budgets').check();
}

/** Gives the message's turn, once it is answered. */
async function ask(page: Page, message: string): Promise<Locator> {
  if (!(await composer(page).isVisible())) await go(page, 'Chat');
  await say(page, message);
  const turn = page.locator('.turn[aria-busy=false]', { hasText: message });
  await turn.waitFor();
  return turn;
}

async function tell(page: Page, message: string, recorded: string): Promise<void> {
  await sees((await ask(page, message)).locator('[data-tool=create_item]'), recorded);
}

async function beginEntry(page: Page, fields: Fields): Promise<void> {
  await openMonth(page);
  await button(page, 'Add entry').first().click();
  await fillIn(page, fields);
}

async function keyIn(page: Page, digits: string, category: string, paidBy: string, date: string): Promise<void> {
  const keypad = page.getByRole('group', { name: 'Keypad' });
  for (const digit of digits) await button(keypad, digit).click();
  await page.getByRole('radio', { name: category }).check();
  await page.getByLabel('Account').selectOption(paidBy);
  await page.getByLabel('Date').fill(date);
  await button(keypad, 'Save').click();
}
