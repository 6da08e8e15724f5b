/** Every ledger tool takes this. */
export interface InBook {
  /** A book's id or name. Left out, a direct call means the user's own, and a model's the one chosen with `use`. */
  book?: string;
}

/** Every success has this, beside `success: true`. */
export interface Result {
  message: string;
  /** Present when the user has several books. */
  book?: { id: string; name: string };
}

export interface Written extends Result {
  /** What `undo` takes. */
  changeId: string;
}

/** In major units. */
export interface Money {
  currency: string;
  amount: number;
}

/** `id` is null once the user has been erased. */
export interface Author {
  id: string | null;
  name: string;
}

export interface Page {
  pageNum: number;
  pageSize: number;
}

/** Calendar days, both ends included. An open end is null. */
export interface Period {
  startDate: string | null;
  endDate: string | null;
}
