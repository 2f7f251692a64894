// Characters as cards, as the site has them.
import { href } from "../../places.js";
import { html } from "../../ui.js";

/** @param {{character: any}} properties */
export const Face = ({ character: { name, portrait } }) =>
  portrait ? html`<img src=${portrait} alt="" />` : html`<span class="initial" aria-hidden="true">${[...name][0]}</span>`;

/** @param {{characters: any[]}} properties */
export const Roster = ({ characters }) => html`<ul class="roster">
  ${characters.map((each) => html`<li key=${each.name}>
    <${Face} character=${each} />
    <div>
      <p class="name"><a href=${href("characters", "edit", each.path)}>${each.name}</a> ${each.gm_only && html`<span class="secret-mark">GM only</span>`}</p>
      <p class="aside">${each.about}</p>
      <p>${each.scores}</p>
      <p>${each.means}</p>
    </div>
  </li>`)}
</ul>`;
