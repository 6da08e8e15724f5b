import type { FunctionComponent, ReactNode } from 'react';
import type { ToolName } from '../../api/call-tool';
import type { Progress, ToolCall } from '../../api/types';
import { Boundary } from '../../ui/boundary';
import type { CardProps } from './card';
import { ExportCard, ImportCard } from './file-cards';
import { ItemCard } from './item-card';
import { PlainCard } from './plain-card';
import { BudgetsCard, ListCard, SummaryCard } from './read-cards';

const CARDS = new Map<string, FunctionComponent<never>>(
  Object.entries({
    create_item: ItemCard,
    update_item: ItemCard,
    delete_item: ItemCard,
    list_items: ListCard,
    get_summary: SummaryCard,
    get_budgets: BudgetsCard,
    import_bill: ImportCard,
    export_items: ExportCard,
  } satisfies { [Name in ToolName]?: FunctionComponent<CardProps<Name>> }),
);

/** A tool call, drawn from its stored result and never from the model's words. */
export function CallCard({ call, progress }: { call: ToolCall; progress?: Progress }): ReactNode {
  const plain = <PlainCard call={call} progress={progress} />;
  const Own = CARDS.get(call.name) as FunctionComponent<{ call: ToolCall; result: unknown }> | undefined;
  if (!Own || !call.result?.success) return plain;
  // Another toolset may use one of these names for a result of another shape.
  return (
    <Boundary fallback={plain}>
      <Own call={call} result={call.result} />
    </Boundary>
  );
}
