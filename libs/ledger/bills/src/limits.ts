export const MAX_FILE_BYTES = 50 * 2 ** 20;

/** A workbook of `MAX_ROWS` wallet rows unpacks to about half of this. */
export const MAX_UNPACKED_BYTES = 250 * 2 ** 20;

/** For imports and exports alike, so that every export can be imported. */
export const MAX_ROWS = 200_000;

/** Empty ones included. `MAX_ROWS` rows of 50 columns. */
export const MAX_CELLS = 10_000_000;

/** A workbook's sheets, a ZIP's files, or the accounts of a statement. */
export const MAX_SHEETS = 200;

/** Of OFX, CAMT and HTML. CAMT's deepest field is at 12. */
export const MAX_DEPTH = 100;

/** Ten years of a busy account take about 400 pages. */
export const MAX_PDF_PAGES = 1000;
export const MAX_PDF_CHARACTERS = 3_000_000;
export const MAX_PDF_MEMORY_BYTES = 512 * 2 ** 20;
/** For a PDF, or a ZIP of them. */
export const MAX_PDF_MS = 120_000;

/** Alipay's notes take 24 rows, the most of any known bill. */
export const MAX_ROWS_ABOVE_HEADER = 200;

/** What an entry can hold. A bill's longer text is cut to fit. */
export const MAX_TITLE_LENGTH = 200;
export const MAX_REMARK_LENGTH = 1000;
