import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

// Text planted in a bill can steer a model, and an address can carry data away. So links and images stay text.
const COMPONENTS: Components = {
  a: ({ children, href }) => (href && href !== children ? [children, ` (${href})`] : children),
  img: ({ alt }) => alt,
};

/** Lists, tables and emphasis. Any HTML in the text is shown as it was written. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={[[remarkGfm, { singleTilde: false }]]} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  );
});
