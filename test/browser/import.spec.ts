import { readFileSync } from 'node:fs';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import type { Page } from 'playwright-core';
import { pdf, table } from '../../libs/ledger/bills/src/testing/pdf.js';
import { call, longBill, target } from '../support/index.js';
import {
  button,
  chooseFile,
  composer,
  ENGLISH,
  fillIn,
  holdBack,
  holdToasts,
  open,
  save,
  say,
  sees,
  useBrowser,
} from './support.js';

const { pageOf, visit } = useBrowser();

const BILL = `Date,Description,Debit,Credit
2025-03-01,CORNER CAFE,4.50,
2025-03-02,Bookshop,18.00,
2025-03-03,Smudged,abc,
2025-03-04,Payroll,,900.00
`;

const ready = (page: Page, name: string) => button(page, name).and(page.locator(':not([aria-disabled])'));

/** The entries come before the page. Otherwise its next poll would make the preview busy, perhaps under a click. */
async function atImport(...entries: object[]) {
  const user = await target().admin.signUp(ENGLISH);
  for (const entry of entries) await user.tool('create_item', entry);
  const page = await pageOf(user);
  await open(page, 'bills');
  await sees(page, 'Drop a bill here');
  return { page, user };
}

test('previews a dropped bill, joins one pair and parts another, and undoes the import', async () => {
  const { page, user } = await atImport(
    { title: 'Coffee', category: 'Food', amount: 4.5, date: '2025-03-01' },
    { title: 'Taxi', category: 'Transport', amount: 18, date: '2025-03-02' },
  );
  const dataTransfer = await page.evaluateHandle(`{
    const transfer = new DataTransfer();
    transfer.items.add(new File([${JSON.stringify(BILL)}], 'march.csv'));
    transfer;
  }`);
  await page.dispatchEvent('.drop-zone', 'drop', { dataTransfer });

  await sees(page.getByRole('list', { name: 'Skipped' }), /Row 4.*"abc"/);
  const pairs = page.getByRole('list', { name: 'Also shown elsewhere' });
  await sees(pairs, 'Coffee');
  await pairs.getByRole('radiogroup', { name: 'Row 2' }).getByLabel('One payment').check();
  await pairs.getByRole('radiogroup', { name: 'Row 3' }).getByLabel('Two payments').check();
  await ready(page, 'Import 2 entries').waitFor();
  expect(await page.locator('.counts dd').allInnerTexts()).toEqual(['2', '1', '0', '1']);
  await sees(page, '2 entries will count in no balance.');
  expect(await user.items()).toHaveLength(2);

  await button(page, 'Import 2 entries').click();
  await button(page, 'Open the ledger').waitFor();
  expect((await user.items()).map(({ title }) => title).sort()).toEqual(['Bookshop', 'Coffee', 'Payroll', 'Taxi']);

  await button(page.getByRole('region', { name: 'Past imports' }), 'Undo').click();
  await sees(page.getByRole('region', { name: 'Import a bill' }), /^Undone$/);
  expect(await user.items()).toMatchObject([{ title: 'Taxi' }, { title: 'Coffee' }]);
});

test('an open preview follows the book, and cannot be confirmed while it is behind', async () => {
  const { page, user } = await atImport();
  await chooseFile(page, 'march.csv', BILL);
  await ready(page, 'Import 3 entries').waitFor();

  const release = await holdBack(page, 'import_bill');
  const { changeId } = await user.tool('import_bill', { fileId: await user.upload('march.csv', BILL) });
  await button(page, 'Import 3 entries').and(page.locator('[aria-disabled]')).waitFor();
  release();
  await ready(page, 'Nothing new to import').waitFor();

  await user.tool('undo', { changeId });
  await user.tool('create_item', { title: 'Bookshop', category: 'Shopping', amount: 18, date: '2025-03-02' });
  await ready(page, 'Import 2 entries').waitFor();
  await sees(page.getByRole('list', { name: 'Also shown elsewhere' }), /count once/);
});

test("a preview needs no answer, takes any row's type, checks the book, and leads to the reviews", async () => {
  const { page, user } = await atImport({ title: 'Taxi', category: 'Transport', amount: 18, date: '2025-03-02' });
  await user.tool('edit_account', { action: 'add', name: 'Checking', kind: 'bank' });
  await chooseFile(page, 'march.csv', BILL);
  await page.getByLabel('This bill is of').selectOption('Checking');
  await sees(page, 'the book agrees with the bill from Mar 1, 2025 to Mar 4, 2025');
  await sees(page.locator('.sides'), 'Checking');
  await page.getByLabel('Type of row 5').selectOption('Refund');
  await sees(page.locator('.totals-line'), 'Refunded');
  await button(page, 'Import 2 entries').click();
  await button(page, 'Review 1 question').click();
  await sees(page.locator('.question'), 'Bookshop');
  expect(await user.items({ type: 'refund' })).toMatchObject([{ title: 'Payroll' }]);
});

test('parting a pair brings up the next best, which can be parted too', async () => {
  const { page, user } = await atImport({ title: 'Coffee', category: 'Food', amount: 4.5, date: '2025-03-01' });
  await chooseFile(page, 'march.csv', `${BILL}2025-03-05,STATION CAFE,4.50,\n`);
  for (const name of ['Row 2', 'Row 6'])
    await page.getByRole('radiogroup', { name }).getByLabel('Two payments').check();
  await ready(page, 'Import 4 entries').click();
  await button(page, 'Open the ledger').waitFor();
  expect([(await user.items()).length, (await user.tool('list_reviews')).total]).toEqual([5, 0]);
});

test('a PDF that its own figures do not prove is taken only on the word of the user', async () => {
  const { page, user } = await atImport();
  const rows = ['Date|Description|Amount', '2025-03-02|Cafe|-4.00', '2025-03-03|Bakery|-5.00'];
  const texts = table({ columns: Array(3).fill([100, 'left', 'left']), rows: rows.map((row) => row.split('|')) });
  await chooseFile(page, 'march.pdf', pdf([texts]), 'application/pdf');
  await sees(page, 'no running balance');
  expect(await ready(page, 'Import 2 entries').isDisabled()).toBe(true);
  await page.getByLabel('I have compared these entries').check();
  await button(page, 'Import 2 entries').click();
  await button(page, 'Open the ledger').waitFor();
  expect(await user.items()).toMatchObject([{ amount: 5 }, { amount: 4 }]);
});

test('the model sorts what is left under Other into rules, which the preview then follows', async () => {
  const { page, user } = await atImport();
  const groups = [{ category: 'Shopping', merchants: ['ZORBO'] }];
  const script = await target().model.script('Sort', [call('sort_merchants', { groups }), 'Sorted.']);
  // The scripted model knows a conversation by its message.
  await page.route('**/v1/runs', (route) => {
    const body = route.request().postDataJSON();
    return route.continue({ postData: { ...body, message: `${body.message} ${script.message}` } });
  });
  await chooseFile(page, 'march.csv', 'Date,Description,Debit,Credit\n2025-03-01,ZORBO,4.50,\n');
  const [request] = await Promise.all([page.waitForRequest('**/v1/runs'), button(page, 'Sort with the model').click()]);
  expect(request.postDataJSON().message).toContain('Merchants: ["ZORBO"]');
  await button(page, 'Approve').click();
  await sees(page.getByRole('list', { name: 'New entries' }), 'Shopping');
  await save(page, 'Back to the preview');
  await button(page, 'Import 1 entry').click();
  await button(page, 'Open the ledger').waitFor();
  expect(await user.items()).toMatchObject([{ category: 'Shopping' }]);
});

test("a preview's decisions outlast another account, another view and a reload, but not their entry", async () => {
  const { page, user } = await atImport();
  await user.tool('edit_account', { action: 'add', name: 'Checking', kind: 'bank' });
  const taxi = { title: 'Taxi', category: 'Transport', amount: 18, date: '2025-03-02' };
  const { item } = await user.tool('create_item', taxi);
  await chooseFile(page, 'march.csv', `${BILL}2025-03-05,TRANSFER 7731,40.00,\n`);
  const merge = page.getByRole('radiogroup', { name: 'Row 3' }).getByLabel('One payment');
  const transfer = page.getByRole('list', { name: 'Rows to check' }).getByLabel('Transfer');
  await merge.check();
  await transfer.check();

  await page.getByLabel('This bill is of').selectOption('Checking');
  await page.getByRole('link', { name: 'Ledger' }).click();
  await page.getByRole('link', { name: 'Import', exact: true }).click();
  await page.reload();
  await ready(page, 'Import 3 entries').waitFor();
  expect([await merge.isChecked(), await transfer.isChecked()]).toEqual([true, true]);

  await user.tool('delete_item', { id: item.id });
  await user.tool('create_item', { ...taxi, title: 'Tram' });
  await sees(page, 'Tram');
  await ready(page, 'Import 3 entries').click();
  // The answer was about the taxi, so the pair with the tram is still a question.
  await button(page, 'Review 1 question').waitFor();
  expect(await user.items()).toHaveLength(4);
  expect(await user.items({ type: 'transfer' })).toHaveLength(1);
});

test('a bill attached in the chat leads to the preview, which asks what the bill leaves open', async () => {
  const { page, user } = await visit();
  await chooseFile(page, 'bank.csv', 'Date,Description,Debit,Credit\n01/02/2025,Bakery,3.00,\n');
  await button(page, 'Remove bank.csv').waitFor();
  await button(page, 'Send').click();
  await button(page, 'Day first').click();
  await sees(page, 'This is a preview');
  await page.getByText('How the file is read').click();
  await page.getByLabel('Currency').selectOption('EUR');
  await button(page, 'Read it again').click();
  await sees(page, '−€3.00');
  await button(page, 'Import 1 entry').click();
  await button(page, 'Open the ledger').click();
  await sees(page.getByRole('table'), 'Bakery');
  expect(await user.items()).toMatchObject([{ date: '2025-02-01', currency: 'EUR' }]);
});

test('a bill that comes with words is previewed too, and the words are kept', async () => {
  const { page, user } = await visit();
  await chooseFile(page, 'march.csv', BILL);
  await button(page, 'Remove march.csv').waitFor();
  await say(page, 'Import this');
  await sees(page, 'This is a preview');
  await page.getByRole('link', { name: 'Chat' }).click();
  expect(await composer(page).inputValue()).toBe('Import this');
  expect((await user.ok('GET', '/v1/conversations')).conversations).toEqual([]);
});

test('a failed balance check is said once', async () => {
  const { page } = await atImport();
  const rows = ['01,Bakery,5.00,,995.00', '02,Cafe,4.00,,991.00', '03,Shop,1.00,,990.00', '04,Bus,2.00,,971.00'];
  const bill = ['Date,Description,Debit,Credit,Balance', ...rows.map((row) => `2025-03-${row}`)].join('\n');
  await chooseFile(page, 'march.csv', bill);
  await sees(page, 'The bill closes at $971.00');
  expect(await page.locator('.note', { hasText: '$17' }).count()).toBe(1);
});

test("a failed balance check names its account, among a bill's several", async () => {
  const { page } = await atImport();
  const rows = (account: string, last: number) =>
    [995, 990, 985, last].map((balance, day) => `2025-03-0${day + 1},${account},Shop ${day},5.00,,${balance}.00`);
  const bill = ['Date,Account,Description,Debit,Credit,Balance', ...rows('Checking', 980), ...rows('Savings', 963)];
  await chooseFile(page, 'march.csv', bill.join('\n'));
  await sees(page, /Checking · The rows agree/);
  expect(await page.locator('.note', { hasText: 'disagree' }).allInnerTexts()).toEqual([
    expect.stringMatching(/^Savings: The rows disagree.*\$17/),
  ]);
});

test("asks for a ZIP's password, puts its bill on an account, shows its balance check and settles a doubtful row", async () => {
  const { page, user } = await atImport();
  const bill =
    'Date,Description,Debit,Credit,Balance\n2025-03-01,Bakery,5.00,,995.00\n2025-03-02,TRANSFER 7731,40.00,,955.00\n';
  const zip = new ZipWriter(new Uint8ArrayWriter(), { password: 'sesame', useWebWorkers: false });
  await zip.add('march.csv', new Uint8ArrayReader(new TextEncoder().encode(bill)));
  await chooseFile(page, 'march.zip', Buffer.from(await zip.close()), 'application/zip');
  await page.getByLabel("The file's password").fill('sesame');
  await button(page, 'Open it').click();
  await sees(page, "The rows agree with the bill's balances.");
  expect(await page.evaluate('JSON.stringify([localStorage, sessionStorage])')).not.toContain('sesame');

  await button(page, 'Add account').click();
  await fillIn(page, { Name: 'Checking' });
  await save(page);
  await sees(page.locator('.note'), 'Checking');
  await page.getByRole('list', { name: 'Rows to check' }).getByLabel('Transfer').check();
  await sees(page.locator('.totals-line'), /^\$5.00$/);
  await button(page, 'Import 2 entries').click();
  await button(page, 'Open the ledger').waitFor();
  expect(await user.items()).toMatchObject([{ type: 'transfer' }, { type: 'expense', account: 'Checking' }]);
  expect((await user.tool('list_accounts')).accounts).toMatchObject([{ balance: 955 }]);
});

test('says why a file is no bill', async () => {
  const { page } = await atImport();
  await chooseFile(page, 'bill.pdf', '%PDF-1.7');
  await sees(page.getByRole('alert'), 'damaged');
  await button(page, 'Choose another file').click();
  await sees(page, 'Drop a bill here');
});

test('a reload during an import rejoins it, and the ledger pages through it', async () => {
  const { page, user } = await atImport();
  await chooseFile(page, 'wechat.csv', longBill(3000).csv);
  // With its events held back, the page cannot learn that the import has ended.
  await button(page, 'Import 3,000 entries').waitFor();
  await page.route('**/events', () => undefined);
  await Promise.all([page.waitForRequest('**/events'), button(page, 'Import 3,000 entries').click()]);
  await page.getByRole('progressbar').waitFor();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.reload();

  await button(page, 'Open the ledger').waitFor();
  expect(await page.locator('.counts dd').first().innerText()).toBe('3,000');
  expect((await user.tool('list_changes')).changes).toHaveLength(1);
  await button(page, 'Open the ledger').click();
  await button(page, 'Show more (2,900 left)').click();
  await page.locator('tr.item').nth(199).waitFor();
});

test('exports a range of days', async () => {
  const { page, user } = await atImport();
  await user.tool('import_bill', { fileId: await user.upload('march.csv', BILL) });
  await page.getByLabel('From', { exact: true }).fill('2025-03-02');
  await page.getByLabel('CSV').check();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  const text = readFileSync(await download.path(), 'utf8');
  expect(text).toContain('Bookshop');
  expect(text).not.toContain('CORNER CAFE');
});

test('an export says how many entries it holds', async () => {
  const { page, user } = await atImport();
  await user.tool('edit_account', { action: 'add', name: 'Checking', kind: 'bank', balance: 100 });
  await user.tool('create_item', { title: 'Lunch', category: 'Food', amount: 12, account: 'Checking' });
  await holdToasts(page);
  await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  await sees(page.locator('.toast'), 'Exported 1 entry');
});
