export { categoryNamed, findCategory, incomeCategoryOf, spendingCategoryOf, type Found } from './find-category.js';
export { DEFAULT_CATEGORIES, type DefaultCategory } from './default-categories.js';
