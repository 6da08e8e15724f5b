import {
  ArrowLeftRight,
  Award,
  Banknote,
  Bus,
  Clapperboard,
  Ellipsis,
  Gift,
  GraduationCap,
  HeartPulse,
  House,
  type LucideIcon,
  PawPrint,
  Plane,
  ShoppingBag,
  Smartphone,
  Sofa,
  Tag,
  TrendingUp,
  Utensils,
  Zap,
} from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';

/** `--hue-0` and so on, in tokens.css. Each default category has its own. Grey is for what belongs nowhere. */
export const GREY = 12;
/** Kept for users' own categories, so that none looks like a default one. */
const FURTHER_HUES = { first: 17, count: 8 };

const DEFAULTS: [names: string[], icon: LucideIcon, hue: number][] = [
  [['餐饮', 'Food'], Utensils, 0],
  [['交通', 'Transport'], Bus, 1],
  [['购物', 'Shopping'], ShoppingBag, 2],
  [['日用', 'Household'], Sofa, 3],
  [['住房', 'Housing'], House, 4],
  [['水电', 'Utilities'], Zap, 5],
  [['通讯', 'Phone & internet'], Smartphone, 6],
  [['娱乐', 'Entertainment'], Clapperboard, 7],
  [['医疗', 'Health'], HeartPulse, 8],
  [['教育', 'Education'], GraduationCap, 9],
  [['旅行', 'Travel'], Plane, 10],
  [['人情', 'Gifts'], Gift, 11],
  [['宠物', 'Pets'], PawPrint, 13],
  [['工资', 'Salary'], Banknote, 14],
  [['奖金', 'Bonus'], Award, 15],
  [['理财', 'Investments'], TrendingUp, 16],
  [['转账', 'Transfers'], ArrowLeftRight, GREY],
  [['其他', 'Other'], Ellipsis, GREY],
];

const LOOKS = new Map(DEFAULTS.flatMap(([names, icon, hue]) => names.map((name) => [name, { icon, hue, names }])));

/** A default category has a name in each language, and a stored result keeps the one of its day. */
export const inOneLanguage = (category: string): string => LOOKS.get(category)?.names[0] ?? category;

/** A user's own category takes its colour from its name, so it is the same everywhere. */
export function hueOf(category: string): number {
  const sum = [...category].reduce((total, letter) => total + letter.codePointAt(0)!, 0);
  return LOOKS.get(category)?.hue ?? FURTHER_HUES.first + (sum % FURTHER_HUES.count);
}

export const inHue = (hue: number): CSSProperties => ({ '--hue': `var(--hue-${hue})` }) as CSSProperties;

export function CategoryIcon({ category }: { category: string }): ReactNode {
  const { icon: Icon } = LOOKS.get(category) ?? { icon: Tag };
  return (
    <span className="category-icon" style={inHue(hueOf(category))}>
      <Icon />
    </span>
  );
}
