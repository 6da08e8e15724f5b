import type { Result, ToolName } from '#ledger/api';
import type { FunctionComponent, ReactNode } from 'react';
import type { Progress, ToolCall } from '../../api/types';
import { InBook, namedBook } from '../../books/books';
import { useHasLedger } from '../../session/has-ledger';
import { Boundary } from '../../ui/boundary';
import type { CardProps } from './card';
import { ExportCard, ImportCard } from './file-cards';
import { ItemCard } from './item-card';
import { PlainCard } from './plain-card';
import { AccountsCard, BudgetsCard, ListCard, SchedulesCard } from './read-cards';
import { AnswerCard, ReviewsCard } from './review-cards';
import { SummaryCard } from './summary-card';

const CARDS = new Map<string, FunctionComponent<never>>(
  Object.entries({
    create_item: ItemCard,
    update_item: ItemCard,
    delete_item: ItemCard,
    list_items: ListCard,
    get_summary: SummaryCard,
    get_budgets: BudgetsCard,
    list_schedules: SchedulesCard,
    list_accounts: AccountsCard,
    import_bill: ImportCard,
    export_items: ExportCard,
    list_reviews: ReviewsCard,
    answer_review: AnswerCard,
  } satisfies { [Name in ToolName]?: FunctionComponent<CardProps<Name>> }),
);

/** A tool call, drawn from its stored result and never from the model's words. It keeps to the call's own book. */
export function CallCard({ call, progress }: { call: ToolCall; progress?: Progress }): ReactNode {
  const { name, args, result } = call;
  const plain = <PlainCard call={call} progress={progress} />;
  const hasLedger = useHasLedger();
  const Own = (hasLedger ? CARDS.get(name) : undefined) as
    FunctionComponent<{ call: ToolCall; result: unknown }> | undefined;
  return (
    <InBook value={result?.success ? (result as Result).book?.id : namedBook(args)}>
      {/* Another toolset may use one of these names for a result of another shape. */}
      <Boundary fallback={plain}>{Own && result?.success ? <Own call={call} result={result} /> : plain}</Boundary>
    </InBook>
  );
}
