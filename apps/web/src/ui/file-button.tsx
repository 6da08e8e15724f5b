import { type ComponentProps, type ReactNode, useRef } from 'react';
import { Button } from './button';

type Props = ComponentProps<typeof Button> & { multiple?: boolean; onFiles(files: File[]): void };

export function FileButton({ multiple, onFiles, ...button }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current!.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ target }) => {
          onFiles([...target.files!]);
          // Otherwise choosing the same file again would do nothing.
          target.value = '';
        }}
      />
    </>
  );
}
