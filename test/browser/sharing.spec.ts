import { call, target, User } from '../support/index.js';
import { button, card, ENGLISH, fillIn, holdBack, open, region, save, say, sees, useBrowser } from './support.js';

const { newPage, pageOf, visit } = useBrowser();
const { admin, model } = target();
const MILK = { title: 'Milk', category: 'Food', amount: 3 };

test('invites by a link, and each member sees what the other records', async () => {
  const { page, user } = await visit({ ...ENGLISH, name: 'Ann' });
  await open(page, 'books');
  await button(page, 'New book').click();
  await fillIn(page, { Name: 'Home' });
  await save(page);
  await page.getByLabel('Book', { exact: true }).selectOption('Home');
  await button(region(page, 'Home'), 'Invite').click();
  await button(page, 'Make a link').click();
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Ledger' }).click();

  // The link outlasts signing in.
  const [guest, theirs] = await Promise.all([admin.signUp({ ...ENGLISH, name: 'Bob' }), newPage()]);
  await theirs.goto(link);
  await button(theirs, 'I already use Tallyline').click();
  await theirs.getByLabel('Key').fill(guest.key);
  await button(theirs, 'Sign in').click();
  await save(theirs, 'Join');
  await sees(region(theirs, 'Home'), 'In use');
  await open(theirs, 'chat');
  await say(theirs, (await model.script('Milk 3', [call('create_item', MILK), 'Noted.'])).message);

  await sees(page.locator('tr.item', { hasText: 'Milk' }), 'Bob');
  expect([await user.items(), await guest.items()]).toEqual([[], []]);

  // A card keeps to its own book.
  await theirs.getByLabel('Book', { exact: true }).selectOption({ index: 0 });
  await sees(card(theirs, 'create_item'), 'Book: Home');
  await button(card(theirs, 'create_item'), 'Undo').click();
  await sees(page, 'No entries in this period');
});

test('a message that is written offline, after a switch, goes to the book that the page showed', async () => {
  const { page, user } = await visit();
  const { book } = await user.tool('edit_book', { action: 'add', name: 'Home' });
  await user.tool('edit_book', { action: 'use', book: book.id });
  const [picker, shown] = [page.getByLabel('Book', { exact: true }), page.locator('.book-picker option:checked')];
  await shown.filter({ hasText: 'Home' }).waitFor({ state: 'attached' });
  const [shared, own] = await Promise.all(
    [3, 200].map((amount) =>
      model.script(`Milk ${amount}`, [call('create_item', { ...MILK, amount }), `Noted ${amount}.`]),
    ),
  );

  await page.context().setOffline(true);
  await say(page, shared.message);
  await picker.selectOption('My book');
  await shown.filter({ hasText: 'My book' }).waitFor({ state: 'attached' });
  await say(page, own.message);
  await page.context().setOffline(false);
  await sees(page, 'Noted 200.');
  expect([await user.items({ book: book.id }), await user.items()]).toMatchObject([[{ amount: 3 }], [{ amount: 200 }]]);
  const refused = await user.send('POST', '/v1/runs', { message: 'Hello', clientContext: { book: 7 } });
  expect([refused.status, JSON.stringify(refused.body)]).toEqual([422, expect.stringContaining('clientContext')]);
});

test('shows whose each account is, and makes one joint', async () => {
  const [{ page, user }, sam] = await Promise.all([
    visit({ ...ENGLISH, name: 'Ann' }),
    admin.signUp({ ...ENGLISH, name: 'Sam' }),
  ]);
  const { code, book } = await user.tool('edit_book', { action: 'invite' });
  await sam.tool('edit_book', { action: 'join', code });
  for (const member of [user, sam])
    await member.tool('edit_account', { action: 'add', name: 'Visa', kind: 'card', book: book.id });
  await open(page, 'accounts');
  await page.getByRole('link', { name: /Visa \(Sam\).*Credit card · Sam/ }).waitFor();
  await button(page, 'Add account').click();
  await fillIn(page, { Name: 'Checking', Whose: 'Joint' });
  await save(page);
  const { accounts } = await sam.tool('list_accounts', { book: book.id });
  expect(accounts.map(({ name, owner }) => [name, owner?.name])).toEqual([
    ['Visa (Ann)', 'Ann'],
    ['Visa', 'Sam'],
    ['Checking', undefined],
  ]);
});

test('a viewer is offered nothing that writes', async () => {
  const [{ page, user }, owner] = await Promise.all([visit(), admin.signUp(ENGLISH)]);
  await owner.tool('create_item', MILK);
  const { code } = await owner.tool('edit_book', { action: 'invite', role: 'viewer' });
  const { book } = await user.tool('edit_book', { action: 'join', code });
  await user.tool('edit_book', { action: 'use', book: book.id });
  await open(page, 'ledger');
  await sees(page, 'Read only');
  await page.locator('tr.item').click();
  await sees(page.locator('.facts'), '$3.00');
  expect(await page.getByRole('button', { name: /^(Add entry|Save|Delete|Set a budget)$/ }).count()).toBe(0);
});

test('a key that only reads is offered nothing that writes, in any view', async () => {
  const user = await admin.signUp(ENGLISH);
  const { item } = await user.tool('create_item', MILK);
  await user.tool('edit_account', { action: 'add', name: 'Checking', kind: 'bank' });
  const script = await model.script('Drop milk', [call('delete_item', { id: item.id })]);
  const { conversationId } = await user.run(script.message);
  const { apiKey } = await admin.ok('POST', `/v1/users/${user.id}/keys`, { scopes: ['read'] });
  const page = await pageOf(new User(user.url, apiKey, user.id));
  await sees(page, 'Read only');

  const name = /^(Add|Approve|Attach|Choose|Decline|Delete|Invite|Join|New book|Rename|Set a|Undo)/;
  for (const [route, text] of [
    [`chat?id=${conversationId}`, 'Needs your approval'],
    ['ledger', 'Milk'],
    ['accounts', 'Checking'],
    ['schedules', 'No schedules yet'],
    ['bills', 'Each import is listed here'],
    ['books', 'Owner'],
    ['settings', 'Pets'],
  ]) {
    await open(page, route);
    await sees(page.locator('main'), text);
    expect([route, await page.getByRole('button', { name, disabled: false }).count()]).toEqual([route, 0]);
  }
  expect(await page.getByLabel('Time zone').count()).toBe(0);
});

test("a member who leaves or is removed is back in their own book, and sees no more of the other's", async () => {
  const [ann, bob, cat] = await Promise.all(['Ann', 'Bob', 'Cat'].map((name) => admin.signUp({ ...ENGLISH, name })));
  const { book } = await ann.tool('edit_book', { action: 'add', name: 'Home' });
  for (const member of [bob, cat]) {
    const { code } = await ann.tool('edit_book', { action: 'invite', book: book.id, role: 'editor' });
    await member.tool('edit_book', { action: 'join', code });
    await member.tool('edit_book', { action: 'use', book: book.id });
  }
  await bob.tool('create_item', { ...MILK, book: book.id });
  const [owner, removed, leaver] = await Promise.all([ann, bob, cat].map((user) => pageOf(user)));
  await open(removed, 'ledger');
  await sees(removed, 'Milk');

  await open(leaver, 'books');
  await button(leaver, 'Leave').click();
  await save(leaver, 'Leave');
  await region(leaver, 'Home').waitFor({ state: 'detached' });
  await sees(leaver, 'In use');

  await open(owner, 'books');
  await button(owner.locator('li', { hasText: 'Bob' }), 'Remove').click();
  await save(owner, 'Remove');
  await sees(removed, 'No entries in this period');
  await sees(region(owner, 'Home'), 'Ann (you)');
  expect(await region(owner, 'Home').getByRole('listitem').count()).toBe(1);
  expect(await ann.items({ book: book.id })).toMatchObject([{ title: 'Milk' }]);
});

test.each([
  ['accounts', 'list_accounts', 'No accounts yet'],
  ['ledger', 'list_items', 'No entries in this period'],
])("the %s view never shows one book's figures under another's name", async (view, tool, empty) => {
  const { page, user } = await visit();
  await user.tool('edit_account', { action: 'add', name: 'Checking', kind: 'bank' });
  await user.tool('create_item', { ...MILK, account: 'Checking' });
  const { book } = await user.tool('edit_book', { action: 'add', name: 'Home' });
  await open(page, view);
  await sees(page, '−$3.00');

  const release = await holdBack(page, tool);
  await user.tool('edit_book', { action: 'use', book: book.id });
  await page.locator('.book-picker option:checked', { hasText: 'Home' }).waitFor({ state: 'attached' });
  await sees(page, 'Loading…');
  expect(await page.locator('.item-line', { hasText: '−$3.00' }).or(page.locator('tr.item')).count()).toBe(0);
  release();
  await sees(page, empty);
});

test.each([
  ['own', 'Home'],
  ['Home', 'own'],
])('a draft that was made for the %s book is edited into it, though %s is now in use', async (madeFor, now) => {
  const { page, user } = await visit();
  const [own] = (await user.tool('list_books')).books;
  const books = { own, Home: (await user.tool('edit_book', { action: 'add', name: 'Home' })).book };
  await user.tool('edit_book', { action: 'use', book: books[madeFor].id });
  await page.locator('.book-picker option:checked', { hasText: books[madeFor].name }).waitFor({ state: 'attached' });
  const milk = call('create_item', MILK);
  await say(page, (await model.script('I had milk', [milk, milk, 'As you wish.'])).message);
  await sees(page, 'Draft: nothing is written yet');
  await user.tool('edit_book', { action: 'use', book: books[now].id });
  await page.reload();

  await button(page.locator('.asked'), 'Edit').click();
  await fillIn(page, { Amount: '4' });
  await save(page);
  expect(await user.items({ book: books[madeFor].id })).toMatchObject([{ amount: 4 }]);
  expect(await user.items({ book: books[now].id })).toEqual([]);
});

test("a row's edit outlasts a switch of the book elsewhere, and the ledger says which book it shows", async () => {
  const { page, user } = await visit();
  await user.tool('create_item', MILK);
  const { book } = await user.tool('edit_book', { action: 'add', name: 'Home' });
  const { name } = (await user.tool('list_books')).books.find(({ own }) => own);
  await open(page, 'ledger');
  await page.locator('tr.item').click();
  await page.getByLabel('Note').fill('Unsaved');

  await user.tool('edit_book', { action: 'use', book: book.id });
  await sees(page, `This is still “${name}”`);
  await button(page, 'Save').click();
  await sees(page, 'No entries in this period');
  expect(await page.getByText('This is still').count()).toBe(0);
  expect(await user.items()).toMatchObject([{ remark: 'Unsaved' }]);
});
