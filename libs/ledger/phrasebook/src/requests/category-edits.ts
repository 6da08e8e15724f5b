import { fold } from '#language';
import { findCategory } from '../categories.js';
import { callTo, type Step } from '../step.js';
import { NOT_AN_ORDER, partsOf, type Order } from './orders.js';

const LIST =
  /^(?:我?都?有(?:哪些|什么)|列出|查看|看看|显示)?(?:我的|所有的?|全部)?(?:分类|类别)(?:列表|有哪些)?$|^(?:(?:list|show)(?: me)? |what are |(?:what|which) )?(?:all )?(?:my |the )?categories(?: do i have| are there)?$/;
const ADD = [
  /^(?:添加|新增|新建|增加|创建|加)一?个?新?的?(?:分类|类别)(?:[: ，,]|叫做?){0,3}(.{1,30})$/,
  /^(?:添加|新增|新建|增加|创建|加)一?个?叫?(.{1,30}?)的?(?:分类|类别)$/,
  /^(?:add|create|new)(?: an?)?(?: new)? category:?(?: called| named| for)? (.{1,30})$/,
  /^(?:add|create)(?: an?)?(?: new)? (.{1,30}) category$/,
];
const RENAME = [/^[把将]?(.{1,30}?)(?:改名|重命名|更名)[为成叫](.{1,30})$/, /^rename (.{1,40}?) (?:to|as) (.{1,30})$/];
const MERGE = [/^[把将]?(.{1,30}?)(?:合并[到进入至]|并[到入])(.{1,30})$/, /^merge (.{1,40}?) into (.{1,40})$/];
const MOVE = [
  /^[把将]?(?:所有的?|全部的?)(.{1,30}?)(?:的?(?:记录|账|消费))?的?都?[改移归挪][到为成入](.{1,30})$/,
  /^[把将]?(.{1,30}?)(?:的?(?:记录|账|消费))?的?(?:全部?都?|都)[改移归挪][到为成入](.{1,30})$/,
  /^(?:move|put|recategori[sz]e) (?:all|every)(?: of)?(?: my| the)? (.{1,30}?)(?: (?:entries|entry|expenses?|transactions?))? (?:to|into|under|as) (.{1,40})$/,
];

const CATEGORY_WORD = /分类|类别|\bcategory\b/i;

/** A category's name without the words and quotes around it. */
export const nameIn = (words: string): string =>
  words.replace(/^(?:the |分类|类别|category )+|(?:这个)?(?:分类|类别|类| category)?[里下中]?$|["“”「」]/gi, '').trim();

function isCategory(words: string): boolean {
  const name = fold(nameIn(words));
  const known = findCategory(name, true);
  return known?.whole === true && known.word === name;
}

/** Lists, adds, renames and merges categories, and moves entries between them. */
export function readCategoryEdit(order: Order, hasTimeOrAmount: boolean): Step | null {
  if (LIST.test(order.text)) return callTo('list_categories');
  if (NOT_AN_ORDER.test(order.text) || hasTimeOrAmount) return null;

  const [added] = partsOf(order, ADD) ?? [];
  if (added) return callTo('edit_category', { action: 'add', name: nameIn(added) });
  const [merged, into] = partsOf(order, MERGE) ?? [];
  if (merged && into) return callTo('edit_category', { action: 'merge', name: nameIn(merged), to: nameIn(into) });
  const [old, to] = partsOf(order, RENAME) ?? [];
  // "Rename lunch to brunch" is about an entry.
  if (old && to && (CATEGORY_WORD.test(old) || isCategory(old))) {
    return callTo('edit_category', { action: 'rename', name: nameIn(old), to: nameIn(to) });
  }
  const [moved, target] = partsOf(order, MOVE) ?? [];
  if (!moved || !target) return null;
  const filter = CATEGORY_WORD.test(moved) || isCategory(moved) ? 'category' : 'keyword';
  return callTo('move_items', { [filter]: nameIn(moved), toCategory: nameIn(target) });
}
