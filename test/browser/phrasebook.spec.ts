import { en } from '../../apps/web/src/words/en.js';
import { zh } from '../../apps/web/src/words/zh.js';
import { Stack } from '../support/index.js';
import { composer, DESKTOP, ENGLISH, sees, useBrowser } from './support.js';

const { newPage } = useBrowser();

let stack: Stack;
beforeAll(async () => void (stack = await Stack.start({ scripted: false })));
afterAll(() => stack?.stop());

test.each([
  ['English', ENGLISH, en],
  ['Chinese', { locale: 'zh-CN' }, zh],
])('with no model, the page says so, and every example works in %s', async (_name, profile, { model, welcome }) => {
  const [user, page] = await Promise.all([stack.signUp(profile), newPage(DESKTOP, stack.url)]);
  await page.goto(`/#key=${user.key}`);
  await sees(page, model.phrasebook);
  await page.getByRole('button', { name: model.connect }).click();
  await sees(page.getByRole('dialog'), 'OPENAI_BASE_URL');
  await page.keyboard.press('Escape');

  const tools = [];
  for (const [, sentence] of Object.values(welcome.examples)) {
    await page.goto('/#/chat');
    await page.locator('.examples').getByText(sentence).click();
    await composer(page).press('Enter');
    await page.locator('.turn[aria-busy=false]').waitFor();
    tools.push(await page.locator('[data-tool]').evaluateAll((cards) => cards.map((card) => card.dataset.tool)));
  }
  expect(tools).toEqual([['create_item', 'create_item'], ['create_item'], ['get_summary'], ['set_budget']]);
  expect((await user.items()).map(({ type }) => type).sort()).toEqual(['expense', 'expense', 'income']);
});
