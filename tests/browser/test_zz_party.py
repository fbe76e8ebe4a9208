import engine
from engine.formats import backups
from engine.samples import sample
from tools import browsing
from tests.campaigns import *
from tests.browser.axe import violations
from tests.support import FIXTURES
def test_look(visit):
    t = visit("dungeon", painted=True)
    def shot(n):
        for k,(w,h) in (("l",(1440,900)),("p",(390,844))):
            t.page.set_viewport_size({"width":w,"height":h}); t.page.wait_for_timeout(500); t.page.screenshot(path=f"/tmp/party_{n}_{k}.png")
        t.page.set_viewport_size({"width":1440,"height":900})
        print(n, violations(t.page))
    t.menu("Go to…"); t.press("Start a campaign"); t.fill("A new campaign called","The Saltmarsh bells"); t.press("OK","Close")
    c=t.fight().state.campaign
    fs=[sample("dungeon").renamed("Under the chapel",c), sample("mage-wars").renamed("The toll gate",c), engine.Fight.of(engine.new_encounter("mage-wars").but(mat=False)).renamed("Tavern brawl",c), sample("mage-wars").renamed("One-shot")]
    home=t.page.url
    t.give("x.json", backups.write(map(engine.save,fs))); t.visit(home)
    t.menu("Go to…"); shot("go"); t.press("Party"); 
    t.hit(t.dialog.get_by_role("button",name="Sits out").last); shot("party"); t.press("Done","Close")
    t.menu("Encounters"); shot("list"); t.press("New encounter"); shot("new"); t.press("New campaign"); shot("found")
