// Types only, so that the page can compile against them and load none of the executor.
export type * from './accounts.js';
export type * from './bills.js';
export type * from './books.js';
export type * from './budgets.js';
export type * from './categories.js';
export type * from './changes.js';
export type * from './common.js';
export type * from './items.js';
export type * from './rates.js';
export type * from './requests.js';
export type * from './reviews.js';
export type * from './schedules.js';
export type * from './summary.js';
export type * from './tools.js';
