import { ArrowDown } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { Button } from '../ui/button';
import { useWords } from '../words/locale';

const NEAR_END_PX = 60;

const isNearEnd = ({ scrollHeight, scrollTop, clientHeight }: Element): boolean =>
  scrollHeight - scrollTop - clientHeight < NEAR_END_PX;

/** Stays at the end as content grows, unless the reader has scrolled up. A new `pinOn` brings it back. */
export function Scroller({ pinOn, children }: { pinOn?: string; children: ReactNode }): ReactNode {
  const { chat: t } = useWords();
  const frame = useRef<HTMLDivElement>(null);
  const position = useRef({ isPinned: true, top: 0 });
  const [isAway, setAway] = useState(false);
  const toEnd = (): void => frame.current?.scrollTo({ top: frame.current.scrollHeight });

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      if (!frame.current) return;
      // Content that shrinks can bring the end into view with no scroll.
      position.current.isPinned ||= isNearEnd(frame.current);
      setAway(!position.current.isPinned);
      if (position.current.isPinned) toEnd();
    });
    observer.observe(frame.current!);
    observer.observe(frame.current!.firstElementChild!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (!pinOn) return;
    position.current.isPinned = true;
    toEnd();
  }, [pinOn]);

  const onScroll = (): void => {
    const top = frame.current!.scrollTop;
    const { isPinned: wasPinned, top: before } = position.current;
    // Content can grow between a scroll to the end and its event, so only moving up lets go.
    const isPinned = isNearEnd(frame.current!) || (wasPinned && top >= before);
    position.current = { isPinned, top };
    setAway(!isPinned);
  };
  return (
    <div className="scroller">
      <div
        ref={frame}
        className="scroller-frame"
        role="log"
        aria-label={t.conversation}
        tabIndex={0}
        onScroll={onScroll}
      >
        <div className="turns">{children}</div>
      </div>
      {isAway && <Button className="to-end" icon={ArrowDown} label={t.toLatest} onClick={toEnd} />}
    </div>
  );
}
