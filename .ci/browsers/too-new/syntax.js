export const title = document.body?.title;
