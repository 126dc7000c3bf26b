import { astro } from "./astro.js";
import { awsCdk } from "./aws-cdk.js";
import { awsSam } from "./aws-sam.js";
import { browserExtension } from "./browser-extension.js";
import { cloudflarePages } from "./cloudflare-pages.js";
import { convex } from "./convex.js";
import { expo } from "./expo.js";
import type { Framework } from "./framework.js";
import { netlify } from "./netlify.js";
import { next } from "./next.js";
import { nitro } from "./nitro.js";
import { nuxt } from "./nuxt.js";
import { plasmo } from "./plasmo.js";
import { qwik } from "./qwik.js";
import { reactNative } from "./react-native.js";
import { reactRouter } from "./react-router.js";
import { serverless } from "./serverless.js";
import { solidStart } from "./solid-start.js";
import { svelteKit } from "./svelte-kit.js";
import { tanstackStart } from "./tanstack-start.js";
import { triggerDev } from "./trigger-dev.js";
import { vercel } from "./vercel.js";
import { wxt } from "./wxt.js";

export const FRAMEWORKS: readonly Framework[] = [
  astro,
  awsCdk,
  awsSam,
  browserExtension,
  cloudflarePages,
  convex,
  expo,
  netlify,
  next,
  nitro,
  nuxt,
  plasmo,
  qwik,
  reactNative,
  reactRouter,
  serverless,
  solidStart,
  svelteKit,
  tanstackStart,
  triggerDev,
  vercel,
  wxt,
];
