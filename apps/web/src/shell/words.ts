import { useWords, useWordsOf } from '../words/locale';
import type { View } from './route';

const WORDS = {
  en: { add: 'Quick entry', attention: 'Needs attention' },
  zh: { add: '快速记账', attention: '待处理' },
};

export const useViewNames = (): Record<View, string> => ({ ...useWords().views, ...useWordsOf(WORDS) });
