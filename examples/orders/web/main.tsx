import { createRoot } from 'react-dom/client';
import { request } from './api';
import { Assistant } from './assistant/assistant';
import { Login } from './login';
import { Overview } from './overview';

const account = await request<{ login: string }>('GET', '/api/session').catch(() => null);
const logOut = (): Promise<void> => request('DELETE', '/api/session').then(() => location.reload());

createRoot(document.getElementById('root')!).render(
  account ? (
    <>
      <header>
        <h1>Shop</h1>
        {account.login} <button onClick={logOut}>Log out</button>
      </header>
      <main>
        <Overview />
        <Assistant />
      </main>
    </>
  ) : (
    <Login />
  ),
);
