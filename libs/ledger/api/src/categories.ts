import type { InBook } from './common.js';

export interface Category {
  name: string;
  /** False for one of the default set. */
  custom: boolean;
  /** Names that it had before, and those of categories merged into it. */
  aliases: string[];
}

export interface EditCategoryArgs extends InBook {
  action: 'add' | 'rename' | 'merge' | 'delete';
  name: string;
  to?: string;
}
