#pragma once

#define START_DIALOG 100
#define LINK_FIELD 101
#define AT_LOGIN_BOX 102
#define REMOVE_BUTTON 103
