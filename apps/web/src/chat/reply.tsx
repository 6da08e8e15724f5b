import { lazy, type ReactNode, Suspense } from 'react';
import { Boundary } from '../ui/boundary';

const Markdown = lazy(async () => ({ default: (await import('./markdown')).Markdown }));

/** Most replies are a plain line, and need no parser. */
const MAY_BE_MARKDOWN = /\*\*|`|^\s*([-*+|>]|#+|\d+\.)\s|\|\s*:?-{2}/m;

export function Reply({ text }: { text: string }): ReactNode {
  const plain = <p>{text}</p>;
  return (
    <div className="reply" dir="auto">
      {MAY_BE_MARKDOWN.test(text) ? (
        <Boundary fallback={plain}>
          <Suspense fallback={plain}>
            <Markdown text={text} />
          </Suspense>
        </Boundary>
      ) : (
        plain
      )}
    </div>
  );
}
