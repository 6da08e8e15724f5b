import { findCategory as find } from '#ledger/categories';

export interface CategoryMatch {
  name: string;
  word: string;
  /** The word names the whole category, and not one thing in it. */
  whole: boolean;
}

/** Other names for whole categories. Most of a category's aliases, such as 咖啡 and "rent", name only a part of it. */
const SYNONYMS = new Set(
  `吃 吃饭 吃喝 饮食 伙食 餐费 饭钱 用餐 美食 食品 食物 出行 车费 路费 买东西 生活用品 日常用品 居住 通信 休闲 玩乐 健康 医药 医药费 学习 旅游 薪水 薪资 投资
  meal meals dining transit fun leisure medical healthcare utility gift pet wage wages investment`.split(/\s+/),
);

export function findCategory(text: string, chinese: boolean): CategoryMatch | undefined {
  const found = find(text);
  if (!found) return undefined;
  const { category, word } = found;
  const names = [category.chinese, category.english.toLowerCase()];
  const whole = SYNONYMS.has(word) || names.some((name) => word.includes(name) || name.startsWith(`${word} `));
  return { name: chinese ? category.chinese : category.english, word, whole };
}
