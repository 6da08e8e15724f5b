import { type ReactNode, useActionState } from 'react';
import { request } from './api';

async function logIn(_error: string, form: FormData): Promise<string> {
  try {
    await request('POST', '/api/session', Object.fromEntries(form));
    location.reload();
    return '';
  } catch (error) {
    return (error as Error).message;
  }
}

export function Login(): ReactNode {
  const [error, submit] = useActionState(logIn, '');
  return (
    <form className="login" action={submit}>
      <h1>Shop</h1>
      <input name="login" aria-label="Account" placeholder="Account, such as north-clerk" required />
      <input name="password" aria-label="Password" placeholder="Password" type="password" required />
      <button>Log in</button>
      {error && <p role="alert">{error}</p>}
    </form>
  );
}
