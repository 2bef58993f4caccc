// The names that programs give to their parameters, by meaning. They are code, and the same in every language.

/** With a number, it says which page of a list is shown. */
export const PAGER_PARAMETER = /((^|[^a-z])(p|pg|pn|pagenum|start|offset|skip)|page)(?![a-z])/i;
/** It chooses a list by its date, its category, or a tag or an author. */
export const DATE_PARAMETER = /[?&](m|year|date)=(19|20)\d\d/;
export const CATEGORY_PARAMETER = /[?&]cat(egory)?(_?id)?=|=\w*\/category&/i;
export const TAG_PARAMETER = /[?&](tag|author)=/i;
/** It searches, filters or sorts a list. */
export const FILTER_PARAMETER = /[?&](s|q|search|filter\w*|sort\w*|order(_?by)?)=/i;

/** It says how a page is shown, or where its visitor came from. */
export const IDLE_PARAMETER =
  /^(utm_\w+|v|ver|version|lang\w*|locale|hl|ref|tab|sort|order|limit|highlight|_|_ga|_gl|_rsc)$/i;
/** Its value is the page to come back to. A `return_date` is no such thing. */
export const RETURN_PARAMETER = /^return$|^(return|redirect)[-_]?(to|ur[il]|path|page)/i;
/** Its value is a command. */
export const COMMAND_PARAMETER =
  /^_?(a|act|\w*action|acao|accion|aktion|akcja|actie|azione|do|task|cmd|command|op|mode|func)$/i;
/** Its value stands for a path. */
export const PATH_PARAMETER = /^(route|r|page|p|path|view|controller|module)$/i;

export const FORGERY_TOKEN = /[?&](\w*nonce|_?[cx]srf[\w-]*|authenticity_token|sesskey|form_key|sectok)=/i;
/** A session's id, with its name as the first group. */
export const SESSION_ID =
  /([?&;](?:jsessionid|phpsessid|aspsessionid\w*|session_?id|sessid|oscsid|zenid|cftoken)=|[?&;](?:sid|session)=(?=[\w.-]{16}))[^&;?]+/i;
/** These two are wide, since it does little harm to hide too much. */
export const SECRET_NAME = /pass|pwd|pw$|secret|token|key|code|auth/i;
export const SESSION_NAME = /sess|sid$|sig|nonce|jwt/i;
/** The name of a cookie that holds a language, and an address that chooses one, such as `/set-language?id=2`. */
export const LANGUAGE_NAME = /lang|locale|cultur|i18n|lng|sprache|idioma|lingua|googtrans/i;
export const LANGUAGE_SWITCH = /(lang(uage)?|locale|culture)(_?id)?(=|(\.\w+|\/)?\?|\/[\w-]{1,5}\/?(\?|$))/i;
/** The name of a cookie that lets its visitor in, or past a question. */
export const ADMISSION_NAME = /sess|sid$|auth|token|login|jwt|[cx]srf|consent|cookie|gdpr|accept|agree/i;
