import { useEffect, useState } from 'react';

const POLL_MS = 2000;

/** A JSON request. A refusal is thrown, with the server's reason. */
export async function request<Answer>(method: string, url: string, body?: object, headers = {}): Promise<Answer> {
  const response = await fetch(url, {
    method,
    headers: { ...headers, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  const answer = JSON.parse((await response.text()) || 'null');
  if (!response.ok) throw new Error(answer?.detail ?? answer?.message ?? response.statusText);
  return answer;
}

/** The latest result of `load`, which is called every two seconds. A failed call keeps the one before. */
export function usePolled<Value>(load: () => Promise<Value>): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    const poll = (): void => void load().then(setValue, console.warn);
    const timer = setInterval(poll, POLL_MS);
    poll();
    return () => clearInterval(timer);
  }, [load]);
  return value;
}
