import { Injectable, InjectModel, type Model, Schema, type Types } from '#toolkit';
import { Book, newBook, ownBookId, type StoredBook, type User } from './book.js';

export const BOOK = 'Book';

/** A message may wait for its approval while its sender goes on choosing books. */
const CHOICES_KEPT = 100;

/** A book that a user chose to use, from a moment on. */
export interface Choice {
  /** By the server's clock. */
  at: Date;
  bookId: Types.ObjectId;
  /** The user's `arrivals` in that book at the time. A choice ends with the membership that it was made in. */
  arrivals?: number;
  runId?: string;
  /** What the client called the state of its screen in the message that made this choice. */
  view?: string;
}

interface BookDocument extends StoredBook {
  /** The present members' ids, for the index. */
  memberIds: string[];
  /** In a user's own book: their choices, oldest first. */
  choices?: Choice[];
  /** In a user's own book: when they last removed another, whose history went with it. */
  removedOtherAt?: Date;
}

/** A user's books, their own first. */
export interface Shelf {
  books: Book[];
  choices: Choice[];
}

const { Mixed } = Schema.Types;

export const bookSchema = new Schema<BookDocument>(
  {
    seq: Number,
    memberIds: Mixed,
    people: Mixed,
    roles: Mixed,
    names: Mixed,
    categories: Mixed,
    accounts: Mixed,
    budgets: Mixed,
    invitations: Mixed,
    batches: Mixed,
    rowsUntil: String,
    choices: Mixed,
    removedOtherAt: Date,
  },
  { versionKey: false, collection: 'books' },
)
  .index({ memberIds: 1 })
  .index({ 'people.id': 1 })
  .index({ 'invitations.key': 1 }, { sparse: true });

const fieldsOf = ({ stored: { _id, seq, ...parts }, members }: Book): Partial<BookDocument> => ({
  ...parts,
  memberIds: members.all.map(({ id }) => id),
});

@Injectable()
export class Books {
  constructor(@InjectModel(BOOK) private readonly model: Model<BookDocument>) {}

  async shelfOf(user: User): Promise<Shelf> {
    const ownId = ownBookId(user.userId);
    const stored = await this.model.find({ memberIds: user.userId }).lean();
    const own = stored.find(({ _id }) => _id.equals(ownId));
    const others = stored.filter((book) => book !== own);
    return {
      books: [own ?? newBook(ownId, user.userId), ...others].map((book) => new Book(book, user)),
      choices: own?.choices ?? [],
    };
  }

  /** Whether or not the user is a member. */
  async find(_id: Types.ObjectId, user: User): Promise<Book | undefined> {
    const stored = await this.stored(_id);
    return stored ? new Book(stored, user) : undefined;
  }

  async stored(_id: Types.ObjectId): Promise<StoredBook | null> {
    return this.model.findOne({ _id }).lean();
  }

  async invitingWith(key: string, user: User): Promise<Book | undefined> {
    const stored = await this.model.findOne({ 'invitations.key': key }).lean();
    return stored ? new Book(stored, user) : undefined;
  }

  /** The user's shelf, and the books that they have left. */
  async everOf(user: User): Promise<Book[]> {
    const left = await this.model.find({ 'people.id': user.userId, memberIds: { $ne: user.userId } }).lean();
    return [...(await this.shelfOf(user)).books, ...left.map((stored) => new Book(stored, user))];
  }

  /** Every book of which the user is or was a member. */
  async knowing(userId: string): Promise<Types.ObjectId[]> {
    return this.model.distinct('_id', { 'people.id': userId });
  }

  /**
   * Two transactions cannot both write one book, and the loser starts again. So whatever a write has read of the book
   * still holds when it commits.
   */
  async lock(book: Book): Promise<void> {
    const { people, ...fields } = fieldsOf(book);
    const update = { $inc: { seq: 1 }, $set: { people }, $setOnInsert: fields };
    await this.model.updateOne({ _id: book.id }, update, { upsert: true, setDefaultsOnInsert: false });
  }

  /** After `lock`. */
  async save(book: Book): Promise<void> {
    await this.model.updateOne({ _id: book.id }, { $set: fieldsOf(book) });
  }

  /** After `lock`. */
  async noteRows({ id: _id }: Book, lastDay: string): Promise<void> {
    await this.model.updateOne({ _id }, { $max: { rowsUntil: lastDay } });
  }

  async choose(own: Book, choice: Choice): Promise<void> {
    await this.lock(own);
    const choices = { $each: [choice], $sort: { at: 1 }, $slice: -CHOICES_KEPT };
    await this.model.updateOne({ _id: own.id }, { $push: { choices } });
  }

  async noteRemoval(own: Book): Promise<void> {
    await this.lock(own);
    await this.model.updateOne({ _id: own.id }, { $set: { removedOtherAt: new Date() } });
  }

  async removedOneSince({ userId }: User, since: Date): Promise<boolean> {
    return Boolean(await this.model.exists({ _id: ownBookId(userId), removedOtherAt: { $gt: since } }));
  }

  async forgetChoices(userId: string): Promise<void> {
    await this.model.updateOne({ _id: ownBookId(userId) }, { $unset: { choices: true, removedOtherAt: true } });
  }

  /** Removes a book and all that is in it. */
  async purge(bookId: Types.ObjectId): Promise<void> {
    const models = Object.values(this.model.db.models).filter(({ schema }) => schema.path('bookId'));
    for (const model of models) await model.deleteMany({ bookId });
    await this.model.deleteOne({ _id: bookId });
  }
}
