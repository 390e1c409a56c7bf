/** The world of the server that served this page, if it keeps one. */
import { remembered } from './preferences.js';

/** The token with which this tab last joined, for the way back. */
export const lastToken = remembered('token', '', undefined, 'sessionStorage');

export const hasSharedWorld = (): boolean => document.querySelector('meta[name=shared-world]') !== null;

export const joinLink = (token: string): string =>
  `${location.origin}${location.pathname}#join${token && `=${encodeURIComponent(token)}`}`;
